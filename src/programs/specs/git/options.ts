import type { Call, Option } from '../../call.ts';
import { findAbbreviated, optionTable } from '../../option-table.ts';
import type { GitCommand } from './command.ts';

/**
 * Applies what git's option parser adds to a table: `-h`, a `--no-` form of each option, and options that stand for
 * others. The first `start` options are git's own. True when an option was taken back.
 */
export function settleOptions(call: Call, command: GitCommand, start: number): boolean {
  if (!command.implies && !call.options.some(({ unlisted }) => unlisted)) return false;
  let cancelled = false;
  let settled: Option[] = [];
  for (const option of call.options.splice(start)) {
    const opposite = oppositeOf(option, command);
    if (opposite !== undefined) {
      const kept = settled.filter(({ name }) => name !== opposite);
      cancelled ||= kept.length < settled.length;
      settled = [...kept, { name: negate(opposite) }];
    } else if (option.unlisted && option.name === '-h') {
      settled.push({ name: '--help' });
    } else {
      settled.push(option, ...(command.implies?.[option.name] ?? []).map((name) => ({ name })));
    }
  }
  for (const option of settled) call.options.push(option);
  return cancelled;
}

function negate(name: string): string {
  return name.startsWith('--no-') ? `--${name.slice(5)}` : `--no-${name.slice(2)}`;
}

function oppositeOf({ name, unlisted }: Option, command: GitCommand): string | undefined {
  if (!unlisted || !name.startsWith('--')) return undefined;
  const table = optionTable(command);
  return (table.get(negate(name)) ?? (command.partialOptions ? undefined : findAbbreviated(table, negate(name))))?.name;
}
