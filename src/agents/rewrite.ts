import { singleQuoted } from '../host/terminal-text.ts';
import type { Fields } from './fields.ts';
import { ownProgram } from './own-programs.ts';
import type { CommandAction } from './tools.ts';

/** The call's arguments, with each of the commands handed to `guard-bash`. */
export function rewrite(input: Fields, commands: readonly CommandAction[]): Fields {
  const wrapAll = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(wrapAll);
    return typeof value === 'string' ? wrap(unwrap(value)) : value;
  };
  const fields = new Set(commands.map(({ field }) => field));
  return Object.fromEntries(
    Object.entries(input).map(([key, value]) => [key, fields.has(key) ? wrapAll(value) : value]),
  );
}

/** Models copy the rewritten form into later calls. */
export function unwrap(source: string): string {
  const inner = source.slice(wrap('').length - 1, -1).replaceAll("'\\''", "'");
  return wrap(inner) === source ? unwrap(inner) : source;
}

function wrap(source: string): string {
  return `${singleQuoted(ownProgram('guard-bash'))} -c ${singleQuoted(source)}`;
}
