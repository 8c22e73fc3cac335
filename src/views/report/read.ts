import * as v from 'valibot';
import { type Line, SCHEMAS } from './schema.ts';

const VERSION = 1;
const MAX_MEBIBYTES = 256;

export interface Lines {
  readonly start: Line<'start'>;
  readonly rest: readonly Line[];
  /** The numbers of the lines whose type of record is not known. */
  readonly unknown: readonly number[];
  /** The number of a last line that stops short, as when the disk filled or the file is still being written. */
  readonly cutLine?: number;
}

export function checkSize(bytes: number): void {
  if (bytes > MAX_MEBIBYTES * 2 ** 20) throw new Error(`it is larger than the limit of ${MAX_MEBIBYTES} MiB`);
}

/** Reads the JSON Lines of one run. Throws an error that names the faulty line. */
export function readLines(bytes: Uint8Array): Lines {
  const texts = new TextDecoder().decode(bytes).trimEnd().split('\n');
  let start: Line<'start'> | undefined;
  const rest: Line[] = [];
  const unknown: number[] = [];
  for (const [index, text] of texts.entries()) {
    if (text.trim() === '') continue;
    const value = parseObject(text);
    if (!value && start && index === texts.length - 1) return { start, rest, unknown, cutLine: index + 1 };
    const line = readLine(value, index + 1, start === undefined);
    if (line?.type === 'start') start = line;
    else if (line) rest.push(line);
    else unknown.push(index + 1);
  }
  if (!start) throw new Error('it is empty');
  return { start, rest, unknown };
}

function parseObject(text: string): Record<string, unknown> | undefined {
  try {
    const value = JSON.parse(text);
    return typeof value === 'object' && value !== null ? value : undefined;
  } catch {
    return undefined;
  }
}

/** `undefined` for a type of record that is not known. */
function readLine(value: Record<string, unknown> | undefined, number: number, isFirst: boolean): Line | undefined {
  const fault = (problem: string): Error => new Error(`line ${number} ${problem}`);
  const { type, version = VERSION } = value ?? {};
  if (isFirst && type !== 'start') throw fault('is not a whole start record, as guard run --report writes in UTF-8');
  if (typeof type !== 'string') throw fault('is not a JSON record with a "type"');
  if (type === 'start' && !isFirst) throw fault('starts a second run; give each run a file of its own');
  if (isFirst && typeof version !== 'number') throw fault('has an invalid "version"');
  if (isFirst && version !== VERSION) {
    throw fault(`has format version ${version}, and this guard reads ${VERSION}; upgrade guard`);
  }
  if (!Object.hasOwn(SCHEMAS, type)) return undefined;
  const result = v.safeParse(SCHEMAS[type as keyof typeof SCHEMAS], value, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  // Valibot's own message quotes the value, which may be a secret.
  throw fault(`has ${issue.input === undefined ? 'no' : 'an invalid'} "${v.getDotPath(issue)}"`);
}
