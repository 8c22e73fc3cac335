import type { Call } from '../../call.ts';
import type { Conduct } from '../../conduct.ts';
import type { ProgramSpec, Surroundings } from '../../spec.ts';
import { isKnown, type Word } from '../../word.ts';
import { takeAssignments } from '../shared/assignments.ts';
import { userShell } from '../shared/variables.ts';
import { afterPrefix } from '../shared/words.ts';

const NAMESPACES = `-m --mount[=], -u --uts[=], -i --ipc[=], -n --net[=], -p --pid[=], -U --user[=], -C --cgroup[=],
  -T --time[=], -S --setuid=, -G --setgid=`;

/** Programs that run another in a changed view of the machine. Where files differ there, they are open. */
export const ISOLATION_SPECS: readonly ProgramSpec[] = [
  {
    name: 'chroot',
    options: '--groups=, --userspec=, --skip-chdir',
    syntax: { optionsFirst: true },
    refine({ operands: [root, ...command] }, conduct, surroundings): void {
      if (root !== '/') conduct.scope = 'open';
      conduct.runsCommand(command.length > 0 ? command : [userShell(surroundings), '-i'], { cwd: root });
    },
    when: { '--userspec': { effects: ['privilege'] } },
  },
  {
    name: 'unshare',
    // Unlike the long forms, its letters take no file.
    options: `-m, -u, -i, -n, -p, -U, -C, -T, --mount[=], --uts[=], --ipc[=], --net[=], --pid[=], --user[=], --cgroup[=],
      --time[=], -S --setuid=, -G --setgid=, -f --fork, -r --map-root-user, -c --map-current-user, --map-user=, --map-group=,
      --map-users=, --map-groups=, --map-auto, --kill-child[=], --mount-proc[=], --propagation=, --setgroups=, --keep-caps,
      -R --root=, -w --wd=chdir, --monotonic=, --boottime=`,
    syntax: { optionsFirst: true },
    helpers: ['newuidmap', 'newgidmap'],
    when: { '--root': { scope: 'open' } },
    refine: runCommandOrShell,
  },
  {
    name: 'nsenter',
    options: `${NAMESPACES}, -a --all, -t --target=, --preserve-credentials, -r --root[=], -w --wd[=], -W --wdns=, -F --no-fork`,
    syntax: { optionsFirst: true },
    effects: ['privilege'],
    when: { '--all|--mount|--root': { scope: 'open' } },
    refine: runCommandOrShell,
  },
  { name: 'bwrap', syntax: { noOptions: true }, scope: 'open', refine: runBubblewrap },
  { name: 'firejail', operands: 'command', scope: 'open' },
  {
    name: 'proot',
    options: '-r --rootfs=, -R=, -S=, -b --bind=, -w --cwd=, -q --qemu=',
    operands: 'command',
    scope: 'open',
  },

  {
    name: 'strace|ltrace',
    options: `-e=, -E --env=, -p --attach=, -u --user=, -b --detach-on=, -I --interruptible=, -a --columns=, -o --output=,
      -s --string-limit=, -X --const-print-style=, -O --summary-syscall-overhead=, -S --summary-sort-by=,
      -U --summary-columns=, -P --trace-path=, --trace=, --signal=, --status=, -f --follow-forks, -c --summary-only, --seccomp-bpf`,
    operands: 'command',
    when: { '--user': { effects: ['privilege'] } },
    refine(call, conduct): void {
      const { env } = takeAssignments(call.values('--env'));
      conduct.runs = conduct.runs.map((run) => ({ ...run, env }));
      const output = call.value('--output');
      if (output === undefined) return;
      const code = afterPrefix(output, /^[|!]/);
      if (code !== undefined) conduct.runsShell(code, { ownStdin: true });
      else conduct.uses('write', output);
    },
  },
  { name: 'valgrind', operands: 'command', scope: 'open' },
  {
    name: 'perf',
    scope: 'open',
    subcommands: {
      'stat|record|trace': {
        options: '-e --event=, -o --output=write, -r --repeat=, -F --freq=, -p --pid=',
        operands: 'command',
      },
    },
  },
  {
    name: 'gdb',
    syntax: { singleDash: true, optionsFirst: true },
    options:
      '-ex --eval-command=, -iex --init-eval-command=, -x --command=read, -p --pid=, --batch, -q --quiet, -nx, --args',
    scope: 'open',
    when: { '--args': { operands: 'command' } },
    refine(call, conduct): void {
      for (const command of [...call.values('--eval-command'), ...call.values('--init-eval-command')]) {
        const code = afterPrefix(command, /^(shell\s|!)/);
        if (code !== undefined) conduct.runsShell(code);
      }
    },
  },
  { name: 'ldd', operands: 'list...', scope: 'open' },
];

function runCommandOrShell(call: Call, conduct: Conduct, surroundings: Surroundings): void {
  conduct.runsCommand(call.operands.length > 0 ? call.operands : [userShell(surroundings)]);
}

const BWRAP_TAKES_TWO = /^--((dev-|ro-)?bind(-try|-data|-fd)?|symlink|setenv|file|chmod)$/;
const BWRAP_TAKES_ONE =
  /^--(args|argv0|userns2?|pidns|[ug]id|hostname|chdir|unsetenv|lock-file|[\w-]+-fd|remount-ro|(exec|file)-label|proc|dev|tmpfs|mqueue|dir|seccomp|cap-(add|drop)|perms|size)$/;

function runBubblewrap({ operands }: Call, conduct: Conduct): void {
  let at = 0;
  let cwd: Word | undefined;
  for (let word = operands[0]; isKnown(word) && word.startsWith('--'); word = operands[at]) {
    if (word === '--chdir') cwd = operands[at + 1];
    at += BWRAP_TAKES_TWO.test(word) ? 3 : BWRAP_TAKES_ONE.test(word) ? 2 : 1;
    if (word === '--') break;
  }
  conduct.runsCommand(operands.slice(at), { cwd, environment: 'unknown' });
}
