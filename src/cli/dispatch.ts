import manifest from '../../package.json' with { type: 'json' };
import { Declined } from '../host/controls/declined.ts';
import { printable } from '../host/terminal-text.ts';
import { ExitCode } from '../run/exit-codes.ts';
import { HelpWanted, isHelp } from './arguments.ts';
import { type Caller, UsageError } from './command.ts';
import { commands } from './commands.ts';

const DECLINED = 1;

export interface Completion {
  /** For this process to exit with. */
  readonly code: number;
  /** The code that has been compiled by now is worth caching. */
  readonly didRealWork: boolean;
}

export async function complete(args: readonly string[], caller: Caller): Promise<Completion> {
  const code = await dispatch(args, caller);
  const wasHelp = args[0] === 'help' || asksForHelp(args.slice(1));
  return { code, didRealWork: code !== ExitCode.usage && code !== ExitCode.failed && !wasHelp };
}

/** Runs the subcommand that the arguments name, and returns its exit code. */
export async function dispatch(argv: readonly string[], caller: Caller): Promise<number> {
  const [name, ...args] = argv[0] === 'help' ? [...argv.slice(1, 2), '--help'] : argv;
  if (name === undefined) {
    caller.err(overview());
    return ExitCode.usage;
  }
  const entry = Object.hasOwn(commands, name) ? commands[name] : undefined;
  try {
    if (isHelp(name)) caller.out(overview());
    else if (name === '--version' || name === '-V') caller.out(`${manifest.version}\n`);
    else if (!entry) throw new UsageError(`unknown ${name.startsWith('-') ? 'option' : 'command'} '${name}'`);
    else if (asksForHelp(args)) caller.out(`${(await entry.load()).help.trim()}\n`);
    else return await (await entry.load()).main(args, caller);
    return 0;
  } catch (error) {
    if (error instanceof HelpWanted) return dispatch([name, '--help'], caller);
    caller.err(`guard: ${printable(error instanceof Error ? error.message : String(error))}\n`);
    if (error instanceof Declined) return DECLINED;
    if (!(error instanceof UsageError)) return ExitCode.failed;
    caller.err(`Try 'guard ${entry ? `${name} ` : ''}--help'.\n`);
    return ExitCode.usage;
  }
}

/** In `guard run ls -h` the option is the command's, so it counts only among guard's own leading options. */
function asksForHelp(args: readonly string[]): boolean {
  const end = args.findIndex((word, index) => word === '--' || !(word[0] === '-' || args[index - 1]?.startsWith('--')));
  return args.slice(0, end < 0 ? undefined : end).some(isHelp);
}

function overview(): string {
  const rows = Object.entries(commands).flatMap(([name, { summary }]) =>
    summary ? [`  ${name.padEnd(12)}${summary}`] : [],
  );
  return `guard predicts every program that a Bash command will start, and refuses any other.

Usage: guard COMMAND [OPTIONS] [-- CMD]

Commands:
${rows.join('\n')}

CMD as one word is Bash source. As several words it is an argument vector.

Examples:
  guard run -- 'git log --oneline | head -3'
  guard run -- 'ls; $(rev <<<di)'     ls runs; the disguised id is refused
  guard run -- npm test

'guard COMMAND --help' describes a command, and 'guard --version' prints the version.
`;
}
