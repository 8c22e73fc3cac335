import type { Surroundings } from '../../../spec.ts';
import { isKnown } from '../../../word.ts';
import { configurationHome, knownVariable } from '../../shared/variables.ts';
import { splitQuoted } from '../../shared/words.ts';

/** What tells one forge's command-line client from another's. */
export interface Client {
  readonly defaultHost: string;
  /** Variables that name another host, or a repository on one. */
  readonly hostVariables: readonly string[];
  /** Its directory under the user's configuration, and the variable that moves it. */
  readonly directory: readonly [name: string, variable: string];
  /** The variables that name each tool. The configuration file has it under the same key. */
  readonly tools: Readonly<Record<'pager' | 'editor' | 'browser', readonly string[]>>;
}

export function configurationFile(
  { directory: [name, variable] }: Client,
  file: string,
  surroundings: Surroundings,
): { path: string; text: string } | undefined {
  const base = configurationHome(surroundings);
  const directory = knownVariable(surroundings, variable) ?? (base && `${base}/${name}`);
  const text = directory && surroundings.readFile(`${directory}/${file}`);
  return isKnown(text) ? { path: `${directory}/${file}`, text } : undefined;
}

/** The clients write their settings one to a line, as `key: value`. */
export function scalarAt(yaml: string, key: string): string | undefined {
  const line = yaml.split('\n').find((each) => each.trimStart().startsWith(`${key}:`));
  const value = line
    ?.trim()
    .slice(key.length + 1)
    .trim();
  if (value?.startsWith("'")) return value.slice(1, value.lastIndexOf("'")).replaceAll("''", "'");
  return value?.startsWith('"') ? splitQuoted(value)[0] : value?.replace(/(^|\s)#.*/, '');
}
