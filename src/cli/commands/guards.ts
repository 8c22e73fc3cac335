import { loadPolicy } from '../../host/policy/load.ts';
import { printable } from '../../host/terminal-text.ts';
import { levelOf } from '../../policy/compile.ts';
import type { Guard } from '../../policy/guards/guard.ts';
import { GUARDS } from '../../policy/guards/index.ts';
import type { GuardLevel } from '../../policy/policy.ts';
import { readInterleaved } from '../arguments.ts';
import { type Paint, painterFor } from '../colour.ts';
import { type Caller, UsageError } from '../command.ts';

export const help = `
Usage: guard guards [list] [--json] [--policy FILE]
       guard guards show [--json] [--policy FILE] NAME

Lists the built-in guards at the levels in force here, or shows one with its examples.

Examples:
  guard guards
  guard guards show git-hard-reset
`;

interface Entry extends Pick<Guard, 'id' | 'reason' | 'instead' | 'stops' | 'spares'> {
  readonly level: GuardLevel;
  readonly defaultLevel: GuardLevel;
}

const OPTIONS = { json: 'flag', policy: 'value' } as const;
const COLOURS = { off: 'dim', ask: 'yellow', deny: 'red' } as const;

export async function main(args: readonly string[], caller: Caller): Promise<number> {
  const { options, words } = readInterleaved(args, OPTIONS);
  const [action = 'list', ...names] = words;
  if (action !== 'list' && action !== 'show') throw new UsageError(`unknown action '${action}'; expected list or show`);
  if (action === 'list' && names.length > 0) throw new UsageError('list takes no name');
  if (action === 'show' && names.length !== 1) throw new UsageError('show takes the name of one guard');

  const { cwd, env } = caller;
  const policy = await loadPolicy({ cwd, env, file: options.policy && caller.resolve(options.policy) });
  const entries = GUARDS.map((guard): Entry => {
    const { id, level, reason, instead, stops, spares } = guard;
    return { id, level: levelOf(guard, policy), defaultLevel: level, reason, instead, stops, spares };
  });
  const entry = entries.find(({ id }) => id === names[0]);
  if (action === 'show' && !entry) throw new UsageError(`no guard is named '${names[0]}'; 'guard guards' lists them`);

  const paint = painterFor(caller);
  if (options.json) caller.out(`${JSON.stringify(entry ?? entries)}\n`);
  else caller.out(entry ? show(entry, paint) : list(entries, paint));
  return 0;
}

function list(entries: readonly Entry[], paint: Paint): string {
  const width = Math.max(...entries.map(({ id }) => id.length));
  return entries
    .map(({ id, level, reason }) => `${id.padEnd(width)}  ${paint(COLOURS[level], level.padEnd(4))}  ${reason}\n`)
    .join('');
}

function show({ id, level, defaultLevel, reason, instead, stops, spares }: Entry, paint: Paint): string {
  const examples = (commands: readonly string[]): string => commands.map((each) => `  ${printable(each)}\n`).join('');
  return `${paint('bold', id)}: ${paint(COLOURS[level], level)}${level === defaultLevel ? '' : ` (${defaultLevel} by default)`}
Stops a command that ${reason}.
Instead: ${instead}.

Stops:
${examples(stops)}
Spares:
${examples(spares)}`;
}
