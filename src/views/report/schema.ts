import * as v from 'valibot';
import { DECISIONS } from '../../policy/policy.ts';

// What the views use of each record. All but the core is optional, and fields that are added later are ignored.

export const STATUSES = ['predicted', 'open', 'unpredicted', 'denied'] as const;

const words = v.array(v.string());
const number = v.pipe(v.number(), v.finite());
const maybeNumber = v.optional(number);
const maybeText = v.optional(v.string());
const flag = v.optional(v.boolean());

const hole = v.object({ kind: v.string(), message: v.optional(v.string(), ''), origin: maybeText });

const exit = v.object({ exec: number, time: number, exitCode: v.nullish(number), signal: v.nullish(number) });
const common = { time: maybeNumber, exits: v.optional(v.array(exit)) };

const start = v.object({
  ...common,
  type: v.literal('start'),
  decision: v.picklist(DECISIONS),
  command: v.optional(v.union([v.string(), words])),
  cwd: maybeText,
  mode: maybeText,
  findings: v.optional(v.array(hole), []),
  obstacles: v.optional(
    v.array(v.object({ id: v.string(), command: v.string(), message: v.string(), instead: v.string() })),
    [],
  ),
  prediction: v.optional(
    v.array(v.object({ invocations: v.array(number), argv: words, scope: v.string(), origin: maybeText })),
    [],
  ),
});

const exec = v.object({
  ...common,
  type: v.literal('exec'),
  id: maybeNumber,
  parent: maybeNumber,
  pid: number,
  ppid: number,
  path: v.string(),
  argv: words,
  cwd: v.string(),
  status: v.picklist(STATUSES),
  refused: v.boolean(),
  refusal: v.optional(v.object({ id: v.string(), why: v.string(), instead: v.string() })),
  invocation: maybeNumber,
});

const notice = v.object({ ...common, type: v.literal('notice'), message: v.string() });

const end = v.object({
  ...common,
  type: v.literal('end'),
  exitCode: v.nullable(number),
  signal: v.nullish(number),
  timedOut: flag,
  survivors: flag,
  nested: flag,
});

export const SCHEMAS = { start, exec, notice, end };

export type Line<Type extends keyof typeof SCHEMAS = keyof typeof SCHEMAS> = v.InferOutput<(typeof SCHEMAS)[Type]>;
