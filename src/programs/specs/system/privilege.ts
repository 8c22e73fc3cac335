import type { Call } from '../../call.ts';
import type { Conduct } from '../../conduct.ts';
import type { ProgramSpec, Surroundings, Traits } from '../../spec.ts';
import { concat, joinWords, piecesOf, type UnknownWord, unknownWord, type Word } from '../../word.ts';
import { takeAssignments } from '../shared/assignments.ts';
import { userShell } from '../shared/variables.ts';

/** PAM checks passwords and makes homes through programs of its own. */
const AS_ANOTHER_USER: Traits = { effects: ['privilege'], helpers: ['unix_chkpwd', 'mkhomedir_helper', 'sesh'] };

/** Programs that run a command as another user. */
export const PRIVILEGE_SPECS: readonly ProgramSpec[] = [
  {
    name: 'sudo|sudo-rs',
    ...AS_ANOTHER_USER,
    syntax: { optionsFirst: true },
    options: `-A --askpass, -b --background, -B --bell, -C --close-from=, -D --chdir=, -E, --preserve-env[=], -e --edit,
      -g --group=, -H --set-home, --host=, -i --login, -K --remove-timestamp, -k --reset-timestamp, -l --list,
      -n --non-interactive, -P --preserve-groups, -p --prompt=, -R --chroot=, -r --role=, -S --stdin, -s --shell, -t --type=,
      -T --command-timeout=, -U --other-user=, -u --user=, -V --version, -v --validate`,
    when: { '--edit': { operands: 'edit...', scope: 'open' }, '--login': { scope: 'open' } },
    refine: runThroughSudo,
  },
  { name: 'sudoedit', ...AS_ANOTHER_USER, options: '-u --user=, -g --group=', operands: 'edit...', scope: 'open' },
  {
    name: 'doas|pkexec|run0',
    ...AS_ANOTHER_USER,
    syntax: { optionsFirst: true },
    options: '-u --user=, -C=, -a=, -L, -n, -s',
    refine(call, conduct, surroundings): void {
      conduct.runsCommand(call.has('-s') ? [userShell(surroundings)] : call.operands, { environment: 'unknown' });
    },
  },
  { name: 'gosu|su-exec', effects: ['privilege'], operands: 'text command' },
  {
    name: 'su|runuser',
    ...AS_ANOTHER_USER,
    options: `-m -p --preserve-environment, -w --whitelist-environment=, -g --group=, -G --supp-group=, -l --login,
      --session-command -c --command=, -f --fast, -s --shell=, -P --pty, -u --user=`,
    refine: switchUser,
  },
  {
    name: 'sg',
    effects: ['privilege'],
    options: '-c=',
    refine(call, conduct): void {
      const code = call.value('-c') ?? call.operands.filter((word) => word !== '-')[1];
      if (code !== undefined) conduct.runsShell(code);
    },
  },
  {
    name: 'setpriv',
    effects: ['privilege'],
    options: `-d --dump, --nnp --no-new-privs, --ambient-caps=, --inh-caps=, --bounding-set=, --ruid=, --euid=, --rgid=,
      --egid=, --reuid=, --regid=, --clear-groups, --keep-groups, --init-groups, --groups=, --securebits=, --pdeathsig=,
      --selinux-label=, --apparmor-profile=, --reset-env`,
    operands: 'command',
  },
];

function runThroughSudo(call: Call, conduct: Conduct, surroundings: Surroundings): void {
  if (call.has('--edit', '--list', '--validate', '--version')) return;
  const askpass = call.has('--askpass') ? surroundings.env('SUDO_ASKPASS') : undefined;
  if (askpass) conduct.runsCommand([askpass, unknownWord('program')], { optional: true });
  const { env, command } = takeAssignments(call.operands);
  const cwd = call.value('--chdir') ?? (call.has('--login') ? unknownWord('program') : undefined);
  const setting = { env, environment: 'unknown', cwd } as const;
  if (!call.has('--shell', '--login')) conduct.runsCommand(command, setting);
  else if (command.length > 0) conduct.runsShell(joinWords(command.map(escapeAsSudo), ' '), setting);
  else if (call.has('--shell')) conduct.runsCommand([userShell(surroundings)], setting);
  else conduct.runsCommand(['bash'], { ...setting, argv0: '-bash' });
}

/** sudo(8): all is escaped but letters, digits, underscores, hyphens and dollar signs. */
function escapeAsSudo(word: Word): Word {
  return concat(
    ...piecesOf(word).map((piece) =>
      typeof piece === 'string' ? piece.replace(/[^\w$-]/gu, '\\$&') : { ...(word as UnknownWord), pieces: [piece] },
    ),
  );
}

function switchUser(call: Call, conduct: Conduct): void {
  const login = call.has('--login') || call.operands[0] === '-';
  // A login shell first runs that user's profile.
  if (login) conduct.scope = 'open';
  const setting = { environment: 'unknown', cwd: login ? unknownWord('program') : undefined } as const;
  if (call.has('--user')) {
    conduct.runsCommand(call.operands, setting);
    return;
  }
  const rest = call.operands.slice(call.operands[0] === '-' ? 2 : 1);
  const code = call.value('--command');
  const shell = call.value('--shell');
  if (code !== undefined && shell === undefined) conduct.runsShell(code, { ...setting, args: rest.slice(1) });
  else conduct.runsCommand([shell ?? 'bash', ...(code === undefined ? [] : ['-c', code]), ...rest], setting);
}
