import * as v from 'valibot';
import { EFFECTS, type Effect } from '../../programs/effects.ts';
import { GUARDS } from '../guards/index.ts';
import { DECISIONS, GUARD_LEVELS, RULE_DECISIONS } from '../policy.ts';
import { InvalidEntry, type KeyPath } from './policy-error.ts';

export const ruleDecision = v.picklist(RULE_DECISIONS);

const text = v.pipe(v.string(), v.regex(/\S/, 'expected some text'));
const option = v.pipe(v.string(), v.regex(/^-./, 'expected an option, with its dash'));
const paths = listOf(text);

const rule = v.strictObject({
  decision: ruleDecision,
  command: optional(text, 'A program and the words after it, each with alternatives: "git status|log|diff".'),
  options: optional(listOf(option), 'One of these options is given, in any spelling.'),
  args: optional(paths, 'Patterns for operands.'),
  reads: optional(paths, 'Patterns for the files that it reads.'),
  writes: optional(paths, 'Patterns for the files that it changes or deletes.'),
  effects: optional(listOf(v.picklist(Object.keys(EFFECTS) as Effect[])), 'What it does, whatever the program.'),
  harmless: optional(v.boolean(), 'It is shown to be reading, or everyday git.'),
  id: optional(text, 'Names the rule in refusals.'),
  reason: optional(text, 'Why the rule is there.'),
  instead: optional(text, 'What to do instead.'),
  examples: optional(
    v.strictObject({ matches: v.optional(v.array(text)), spares: v.optional(v.array(text)) }),
    'Commands that the rule must and must not match, checked on load.',
  ),
});

/** guard's own format. The published JSON Schema is generated from this. */
export const policyFile = v.strictObject({
  $schema: v.optional(v.string()),
  version: optional(v.literal(1), 'The format version.'),
  default: optional(v.picklist(DECISIONS), 'For a command that nothing objects to and no rule allows.'),
  guards: optional(
    v.strictObject(
      Object.fromEntries(GUARDS.map(({ id, reason }) => [id, optional(v.picklist(GUARD_LEVELS), reason)])),
    ),
    'Levels of the built-in guards.',
  ),
  'enable-guards': optional(v.array(text), 'Built-in guards to hold at their default level or above.'),
  rules: v.optional(v.array(rule)),
  sandbox: v.optional(
    v.strictObject({
      enabled: optional(v.boolean(), 'Every supervised command runs in the sandbox.'),
      'allow-read': optional(v.array(text), 'Credential stores that stay readable.'),
      'allow-write': optional(v.array(text), 'More files or trees that are writable.'),
      net: optional(v.boolean(), 'Allows or forbids TCP, whatever is predicted.'),
    }),
  ),
});

export type RuleEntry = v.InferOutput<typeof rule>;

/** The value as the schema's type. Its first fault is thrown. */
export function validate<Schema extends v.GenericSchema>(
  schema: Schema,
  value: unknown,
  at: KeyPath = [],
): v.InferOutput<Schema> {
  // Valibot takes a list for an object with no keys.
  if (Array.isArray(value) && schema.type !== 'array') throw new InvalidEntry(at, 'a list does not belong here');
  const result = v.safeParse(schema, value);
  if (result.success) return result.output;
  // A misspelt key is also a missing one, and the misspelling says more.
  const issue = result.issues.find(({ expected }) => expected === 'never') ?? result.issues[0];
  const path = [...at, ...(issue.path ?? []).map(({ key }) => key as string | number)];
  throw new InvalidEntry(path, describe(issue, path));
}

function describe({ expected, received, kind, message, input }: v.BaseIssue<unknown>, path: KeyPath): string {
  const key = path.findLast((each) => typeof each === 'string') ?? 'the file';
  if (expected === 'never') return `unknown key "${key}"`;
  if (input === undefined) return `the key "${key}" is missing`;
  return `${key}: ${kind === 'validation' ? message : `expected ${expected}, got ${received}`}`;
}

function listOf<Item extends v.GenericSchema>(item: Item): v.GenericSchema<v.InferOutput<Item>[]> {
  return v.pipe(v.array(item), v.minLength(1, 'an empty list matches nothing')) as v.GenericSchema<
    v.InferOutput<Item>[]
  >;
}

function optional<Value>(
  schema: v.GenericSchema<Value>,
  description: string,
): v.OptionalSchema<v.GenericSchema<Value>, undefined> {
  return v.optional(v.pipe(schema, v.description(description)));
}
