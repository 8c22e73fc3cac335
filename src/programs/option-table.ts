import type { CommandSpec, Role } from './spec.ts';

export interface OptionEntry {
  readonly name: string;
  readonly takes: 'nothing' | 'attached' | 'value' | 'pair';
  readonly role: Role;
}

/** Entries by each of their spellings. */
export type OptionTable = ReadonlyMap<string, OptionEntry>;

const tables = new WeakMap<CommandSpec, OptionTable>();

/** Built on first use, so that a spec costs nothing until its program is named. */
export function optionTable(spec: CommandSpec): OptionTable {
  let table = tables.get(spec);
  if (!table) {
    table = parseOptions(spec.options ?? '');
    tables.set(spec, table);
  }
  return table;
}

function parseOptions(text: string): OptionTable {
  const table = new Map<string, OptionEntry>();
  for (const item of text.split(',')) {
    const [, names = '', mark, role] = /^([^=[]*)(==|=|\[=\])?(.*)$/s.exec(item.trim()) ?? [];
    if (names === '') continue;
    const spellings = names.split(/\s+/);
    const takes = mark === '=' ? 'value' : mark === '==' ? 'pair' : mark ? 'attached' : 'nothing';
    const entry: OptionEntry = { name: spellings.at(-1) ?? names, takes, role: (role || 'text') as Role };
    for (const spelling of spellings) table.set(spelling, entry);
  }
  return table;
}

/** The one entry that a shortened long option can mean. */
export function findAbbreviated(table: OptionTable, prefix: string): OptionEntry | undefined {
  let found: OptionEntry | undefined;
  for (const [spelling, entry] of table) {
    if (!spelling.startsWith(prefix)) continue;
    if (found && found !== entry) return undefined;
    found = entry;
  }
  return found;
}
