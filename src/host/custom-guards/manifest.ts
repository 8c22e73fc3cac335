import { join } from 'node:path';
import * as v from 'valibot';
import { InvalidEntry, PolicyError } from '../../policy/formats/policy-error.ts';
import { validate } from '../../policy/formats/schema.ts';
import { parseToml } from '../../policy/formats/toml.ts';
import { normalizePath } from '../../programs/paths.ts';
import type { Bundle } from './bundle.ts';

export const MANIFEST_FILE = 'guard.toml';

export interface Manifest {
  readonly description: string;
  /** The only programs that it is asked about; `*` is all. */
  readonly programs: readonly string[];
  /** Its executable, relative to the bundle. */
  readonly run: string;
  readonly timeoutMs: number;
  readonly memoise: boolean;
}

const TIME_LIMITS = 'expected a whole number from 1 to 10000';

const manifestFile = v.strictObject({
  version: v.literal(1),
  description: v.optional(v.string(), ''),
  programs: v.pipe(
    v.array(v.pipe(v.string(), v.regex(/^([^\s/*]+|\*)$/, 'expected the name of a program, or "*"'))),
    v.minLength(1, 'name at least one program'),
  ),
  run: v.optional(v.string(), 'run'),
  'timeout-ms': v.optional(
    v.pipe(v.number(), v.integer(TIME_LIMITS), v.minValue(1, TIME_LIMITS), v.maxValue(10_000, TIME_LIMITS)),
    2000,
  ),
  memoise: v.optional(v.boolean(), true),
});

/** Reads the very bytes that the bundle's hash covers. Throws `PolicyError`. */
export async function readManifest({ directory, files }: Bundle): Promise<Manifest> {
  const path = join(directory, MANIFEST_FILE);
  const bytes = files.find(({ name }) => name === MANIFEST_FILE)?.bytes;
  if (!bytes) throw new PolicyError(path, undefined, 'is missing');
  const { value, lineOf } = parseToml(path, new TextDecoder().decode(bytes));
  try {
    const { description, programs, memoise, ...rest } = validate(manifestFile, value);
    const run = normalizePath(rest.run);
    if (!files.some(({ name, executable }) => name === run && executable)) {
      throw new InvalidEntry(['run'], `${run} is not an executable file in the guard's directory`);
    }
    return { description, programs, run, timeoutMs: rest['timeout-ms'], memoise };
  } catch (error) {
    if (error instanceof InvalidEntry) throw new PolicyError(path, await lineOf(error.path), error.message);
    throw error;
  }
}
