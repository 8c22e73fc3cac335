import type { Call } from '../../call.ts';
import type { Conduct } from '../../conduct.ts';
import { baseNameOfWord } from '../../paths.ts';
import type { ProgramSpec } from '../../spec.ts';
import { concat, joinWords, leadingText, splitAssignment, unknownWord } from '../../word.ts';
import { NOT_HARMLESS } from '../shared/traits.ts';
import { userShell } from '../shared/variables.ts';
import { wrapper } from './common.ts';

const ON_RUNNING_PROCESS = { operands: 'text...', harmless: false };
const IN_ORDER = { optionsFirst: true };

/** Programs that run another with some limit or setting changed. */
export const WRAPPER_SPECS: readonly ProgramSpec[] = [
  wrapper('timeout|gtimeout', '--preserve-status, --foreground, -k --kill-after=, -s --signal=, -v --verbose', {
    operands: 'text command',
  }),
  wrapper('nice', '-NUM -n --adjustment='),
  wrapper('ionice', '-c --class=, -n --classdata=, -p --pid=, -P --pgid=, -t --ignore, -u --uid=', {
    when: { '--pid|--pgid|--uid': ON_RUNNING_PROCESS },
  }),
  wrapper('nohup', undefined, { harmless: false }),
  wrapper('setsid', '-c --ctty, -f --fork, -w --wait', { harmless: false }),
  wrapper('stdbuf', '-i --input=, -o --output=, -e --error=', {
    refine: (_call, conduct) => preload(conduct, 'libstdbuf.so'),
  }),
  wrapper('time', '-a --append, -f --format=, -o --output=write, -p --portability, -q --quiet, -v --verbose', {
    when: { '--output': NOT_HARMLESS },
  }),
  wrapper(
    'chrt',
    `-b --batch, -d --deadline, -f --fifo, -i --idle, -o --other, -r --rr, -R --reset-on-fork, -T --sched-runtime=,
    -P --sched-period=, -D --sched-deadline=, -a --all-tasks, -m --max, -p --pid, -v --verbose`,
    { operands: 'text command', when: { '--pid': ON_RUNNING_PROCESS } },
  ),
  wrapper('taskset', '-a --all-tasks, -p --pid, -c --cpu-list', {
    operands: 'text command',
    when: { '--pid': ON_RUNNING_PROCESS },
  }),
  wrapper(
    'prlimit',
    `-p --pid=, -o --output=, --noheadings, --raw, --verbose, -c --core[=], -d --data[=], -e --nice[=], -f --fsize[=],
    -i --sigpending[=], -l --memlock[=], -m --rss[=], -n --nofile[=], -q --msgqueue[=], -r --rtprio[=], -s --stack[=],
    -t --cpu[=], -u --nproc[=], -v --as[=], -x --locks[=], -y --rttime[=]`,
    { when: { '--pid': ON_RUNNING_PROCESS } },
  ),
  wrapper('numactl', '-N --cpunodebind=, -m --membind=, -C --physcpubind=, -i --interleave=, -l --localalloc'),
  wrapper('choom', '-n --adjust=, -p --pid=', { harmless: false }),
  wrapper('chronic|ifne|unbuffer|tini|dumb-init|catchsegv|linux32|linux64', '-e, -v, -n, -g, -s'),
  {
    name: 'setarch',
    syntax: { noOptions: true },
    refine({ operands }, conduct): void {
      const start = operands.findIndex((word, index) => index > 0 && !leadingText(word).startsWith('-'));
      if (start > 0) conduct.runsCommand(operands.slice(start));
    },
  },
  {
    name: 'flock',
    syntax: IN_ORDER,
    options: `-s --shared, -e -x --exclusive, -u --unlock, -n --nb --nonblock, -w --wait --timeout=, -E --conflict-exit-code=,
      -o --close, -F --no-fork, --verbose`,
    refine({ operands: [lock, ...command] }, conduct): void {
      if (lock === undefined || command.length === 0) return;
      conduct.uses('edit', lock);
      if (command[0] === '-c' || command[0] === '--command') conduct.runsShell(command[1] ?? '');
      else conduct.runsCommand(command);
    },
  },
  {
    name: 'watch',
    syntax: IN_ORDER,
    options: `-b --beep, -c --color, -d --differences[=], -e --errexit, -g --chgexit, -q --equexit=, -n --interval=,
      -p --precise, -t --no-title, -w --no-wrap, -x --exec`,
    harmless: true,
    refine(call, conduct): void {
      if (call.has('--exec')) conduct.runsCommand(call.operands);
      else conduct.runsShell(joinWords(call.operands, ' '));
    },
  },
  {
    name: 'script',
    options: `-I --log-in=write, -O --log-out=write, -B --log-io=write, -T --log-timing=write, -t --timing[=],
      -m --logging-format=, -a --append, -c --command=shell, -e --return, -f --flush, --force, -E --echo=,
      -o --output-limit=, -q --quiet`,
    operands: 'write',
    helpers: ['utempter'],
    refine(call, conduct, surroundings): void {
      if (!call.has('--command')) conduct.runsCommand([userShell(surroundings), '-i']);
    },
  },
  {
    name: 'ssh-agent',
    syntax: IN_ORDER,
    options: '-c, -s, -k, -d, -D, -a=, -E=, -P=, -t=, -O=',
    helpers: ['ssh-pkcs11-helper', 'ssh-sk-helper'],
    refine(call, conduct): void {
      const env = { SSH_AUTH_SOCK: unknownWord('program'), SSH_AGENT_PID: unknownWord('program') };
      conduct.runsCommand(call.operands, { env });
    },
  },
  {
    name: 'xvfb-run',
    options: `-a --auto-servernum, -e --error-file=write, -f --auth-file=, -n --server-num=, -l --listen-tcp,
      -p --xauth-protocol=, -s --server-args=, -w --wait=`,
    operands: 'command',
    scope: 'open',
  },
  { name: 'dbus-run-session', options: '--config-file=read', operands: 'command', scope: 'open' },
  { name: 'fakeroot|eatmydata', options: '-i=read, -s=write, -u', operands: 'command', scope: 'open' },
  { name: 'faketime', options: '-f, -m', operands: 'text command', scope: 'open' },
  { name: 'proxychains|proxychains4|torsocks', options: '-f=read, -q', operands: 'command', scope: 'open' },
  {
    name: 'entr',
    options: '-a, -c, -d, -n, -p, -r, -s, -z',
    operands: 'command',
    scope: 'open',
    when: { '-s': { operands: 'shell' } },
  },
  {
    name: 'hyperfine',
    options: `-w --warmup=, -r --runs=, -m --min-runs=, -M --max-runs=, -s --setup=shell, -p --prepare=shell,
      -c --cleanup=shell, -N, -i --ignore-failure, -n --command-name=, -S --shell=, --export-json=write,
      --export-markdown=write, --export-csv=write, -L --parameter-list==, --style=, -u --time-unit=`,
    operands: 'shell...',
    scope: 'open',
  },
  {
    name: 'run-parts',
    options: '--test, --list, -a --arg=, --regex=, -u --umask=',
    operands: 'list',
    scope: 'open',
  },

  {
    name: 'ld.so|ld-linux.so.2|ld-linux-x86-64.so.2|ld-linux-aarch64.so.1|ld-musl-x86_64.so.1|ld-musl-aarch64.so.1',
    syntax: IN_ORDER,
    options: `--list, --verify, --inhibit-cache, --library-path=, --glibc-hwcaps-prepend=, --glibc-hwcaps-mask=,
      --inhibit-rpath=, --audit=, --preload=, --argv0=, --list-tunables, --list-diagnostics`,
    refine(call, conduct): void {
      if (call.has('--list', '--verify')) return;
      const loads = { LD_PRELOAD: '--preload', LD_AUDIT: '--audit', LD_LIBRARY_PATH: '--library-path' };
      const given = Object.entries(loads).filter(([, option]) => call.has(option));
      const env = Object.fromEntries(given.map(([name, option]) => [name, call.value(option)]));
      conduct.runsCommand(call.operands, { inProcess: true, argv0: call.value('--argv0'), env });
    },
  },
  { name: 'busybox|toybox', syntax: IN_ORDER, options: '--list, --list-full', harmless: true, refine: runApplet },
  {
    name: 'coreutils',
    syntax: { noOptions: true },
    harmless: true,
    refine({ operands: [first, ...rest] }, conduct): void {
      if (first === undefined) return;
      const applet = leadingText(first).startsWith('--coreutils-prog=') ? splitAssignment(first)?.[1] : first;
      if (applet !== undefined && !leadingText(applet).startsWith('-')) {
        conduct.runsCommand([applet, ...rest], { inProcess: true });
      }
    },
  },
];

function runApplet({ operands: [applet, ...rest] }: Call, conduct: Conduct): void {
  if (applet !== undefined) conduct.runsCommand([baseNameOfWord(applet), ...rest], { inProcess: true });
}

/** It adds a library of its own to `LD_PRELOAD`, which the prediction has to expect. */
function preload(conduct: Conduct, library: string): void {
  const env = { LD_PRELOAD: concat(unknownWord('program'), '/', library) };
  conduct.runs = conduct.runs.map((run) => ({ ...run, env }));
}
