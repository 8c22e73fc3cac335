import { readFileSync } from 'node:fs';
import * as v from 'valibot';
import type { Analysis, Finding, Invocation } from '../analysis/types.ts';
import { parseJson } from '../policy/formats/json.ts';
import { baseName } from '../programs/paths.ts';
import { showWord } from '../programs/word.ts';

const Index = v.pipe(v.number(), v.integer(), v.minValue(0));
const Names = v.array(v.string());
const Span = v.optional(v.object({ start: Index, end: Index }), { start: 0, end: 0 });

const Gap = v.variant('fits', [
  v.object({
    fits: v.picklist(['text', 'words', 'number', 'name']),
    inOutput: v.optional(v.object({ before: Index, after: Index })),
  }),
  v.looseObject({ fits: v.literal('glob'), glob: v.string() }),
]);

const Word = v.union([
  v.string(),
  v.pipe(
    v.object({ pieces: v.pipe(v.array(v.union([v.string(), Gap])), v.nonEmpty()), splits: v.optional(v.boolean()) }),
    v.transform(({ pieces, splits }) => ({
      why: 'input' as const,
      pieces,
      splits: splits ?? pieces.some((piece) => typeof piece !== 'string' && ['words', 'glob'].includes(piece.fits)),
      from: [],
    })),
  ),
]);

const InvocationEntry = v.object({
  argv: v.array(Word),
  argv0: v.optional(Word),
  kind: v.optional(v.picklist(['program', 'embedded', 'builtin', 'redirect', 'hole']), 'program'),
  program: v.optional(v.string()),
  parent: v.optional(Index),
  scope: v.optional(v.picklist(['shell', 'wrapper', 'closed', 'helpers', 'inline', 'open']), 'open'),
  helpers: v.optional(Names, []),
  env: v.optional(v.record(v.string(), Word), {}),
  identity: v.optional(
    v.object({
      file: v.optional(v.string()),
      searchPath: v.optional(Names),
      place: v.picklist(['system', 'user', 'shadow', 'local']),
    }),
    { place: 'system' },
  ),
  implied: v.optional(v.literal(true)),
  script: v.optional(Word),
  remote: v.optional(v.boolean(), false),
  reach: v.optional(v.picklist(['always', 'maybe', 'never']), 'maybe'),
  origin: v.optional(v.string()),
  span: Span,
});

const FindingEntry = v.object({
  kind: v.optional(v.string(), 'dynamic-command'),
  message: v.string(),
  parent: v.optional(Index),
  origin: v.optional(v.string()),
  remote: v.optional(v.literal(true)),
  span: Span,
});

const AnalysisFile = v.object({
  version: v.optional(v.literal(1)),
  scope: v.optional(v.picklist(['shell', 'open']), 'shell'),
  invocations: v.array(InvocationEntry),
  findings: v.optional(v.array(FindingEntry), []),
});

/** Reads somebody's prediction for `source`, in the format of docs/verify.md. */
export function readAnalysisFile(path: string, source: string): Analysis {
  const { value } = parseJson(path, new TextDecoder().decode(readFileSync(path)));
  try {
    const parsed = v.safeParse(AnalysisFile, value);
    if (!parsed.success)
      throw new Error(`${v.getDotPath(parsed.issues[0]) ?? 'top level'}: ${parsed.issues[0].message}`);
    const { scope, invocations, findings } = parsed.output;
    return {
      source,
      scope,
      invocations: invocations.map(complete),
      findings: findings as Finding[],
      unsetVariables: [],
    };
  } catch (error) {
    throw new Error(`${path}: ${(error as Error).message}`);
  }
}

/** Fills in what only the policy reads: it judges guard's own analysis, never this one. */
function complete(entry: v.InferOutput<typeof InvocationEntry>, id: number): Invocation {
  if ((entry.parent ?? -1) >= id)
    throw new Error(`invocations.${id}.parent: must be the index of an earlier invocation`);
  if (entry.kind === 'program' && entry.argv.length === 0) throw new Error(`invocations.${id}.argv: must not be empty`);
  const program = entry.program ?? baseName(showWord(entry.argv[0] ?? ''));
  const call = { shape: program, subcommands: [], options: [], operands: [], uncertain: true, variables: [] };
  const conduct = { effects: [], reads: [], writes: [], files: [], inputs: [], harmless: false, inert: false };
  return { ...entry, ...call, ...conduct, id, program, cwd: '.', via: [], text: '' };
}
