import { singleQuoted } from '../host/terminal-text.ts';
import type { Fields } from './fields.ts';
import { ownShell } from './own-programs.ts';
import type { CommandAction } from './tools.ts';

/** The call's arguments, with each of the commands handed to `guard-bash`. */
export function rewrite(input: Fields, commands: readonly CommandAction[], isSandboxed?: boolean): Fields {
  const wrapAll = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(wrapAll);
    return typeof value === 'string' ? wrap(unwrap(value), isSandboxed) : value;
  };
  const fields = new Set(commands.map(({ field }) => field));
  return Object.fromEntries(
    Object.entries(input).map(([key, value]) => [key, fields.has(key) ? wrapAll(value) : value]),
  );
}

/** Models copy the rewritten form into later calls. */
export function unwrap(source: string): string {
  for (const isSandboxed of [false, true]) {
    const inner = source.slice(wrap('', isSandboxed).length - 1, -1).replaceAll("'\\''", "'");
    if (wrap(inner, isSandboxed) === source) return unwrap(inner);
  }
  return source;
}

function wrap(source: string, isSandboxed: boolean | undefined): string {
  return `${singleQuoted(ownShell(isSandboxed))} -c ${singleQuoted(source)}`;
}
