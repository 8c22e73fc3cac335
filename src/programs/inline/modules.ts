import { isKnown } from '../word.ts';
import type { Host } from './host.ts';
import { lookUp, type Table } from './language.ts';
import { namedValue, UNKNOWN, type Value } from './value.ts';

export interface Modules {
  /** The top-level modules of the standard library that run no code from the project. */
  readonly standard: ReadonlySet<string>;
  /** Programs that standard modules start for their own ends. */
  readonly helpers?: Table<readonly string[]>;
}

/** Loading anything beyond the standard library makes the program open. */
export function importModule({ word }: Value, modules: Modules, host: Host): Value {
  if (!isKnown(word)) {
    host.hole('imports a module whose name it computes');
    return UNKNOWN;
  }
  const { conduct } = host;
  if (!modules.standard.has(word.replace(/(?:[./]|::).*/s, ''))) conduct.scope = 'open';
  const helpers = modules.helpers && lookUp(modules.helpers, word);
  if (helpers) conduct.helpers.push(...helpers.filter((helper) => !conduct.helpers.includes(helper)));
  return namedValue(word);
}
