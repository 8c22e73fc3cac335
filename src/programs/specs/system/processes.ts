import type { ProgramSpec } from '../../spec.ts';
import { isKnown } from '../../word.ts';
import { reporter } from './common.ts';

const MATCHING = `-c --count, -f --full, -g --pgroup=, -G --group=, -i --ignore-case, -n --newest, -o --oldest, -O --older=,
  -P --parent=, -s --session=, -t --terminal=, -u --euid=, -U --uid=, -x --exact, -F --pidfile=read, -r --runstates=,
  --ns=, --nslist=`;
const SIGNALS = { effects: ['process:signal'] } as const;
/** Spelled out, so that `-KILL` or `-HUP` is not read as a cluster of letters. */
const SIGNAL_NAMES = 'HUP INT QUIT ABRT KILL USR1 USR2 PIPE ALRM TERM CONT STOP TSTP WINCH SEGV'
  .split(' ')
  .map((name) => `-SIG${name} -${name}`)
  .join(', ');

export const PROCESS_SPECS: readonly ProgramSpec[] = [
  reporter('ps', '-o --format=, -O=, -p --pid=, --ppid=, -u --user[=], -U=, -C=, -G=, -t --tty[=], --sort=', {
    refine(call, conduct): void {
      // In the BSD style, `e` shows each process's environment.
      if (call.operands.some((word) => isKnown(word) && /^[auxwfh]*e[auxwfh]*$/.test(word)))
        conduct.effects.add('env:dump');
    },
  }),
  reporter('pgrep|pidwait', `${MATCHING}, -d --delimiter=, -l --list-name, -a --list-full, -v --inverse`),
  reporter('pidof|pstree|pmap|pwdx|lsof|top|htop|free|uptime|vmstat|iostat|mpstat'),
  { name: 'pkill', ...SIGNALS, options: `${MATCHING}, ${SIGNAL_NAMES}, -NUM --signal=, -e --echo, -q --queue=` },
  {
    name: 'killall',
    ...SIGNALS,
    options: `${SIGNAL_NAMES}, -NUM -s --signal=, -e --exact, -I --ignore-case, -g --process-group, -y --younger-than=,
      -o --older-than=, -i --interactive, -l --list, -q --quiet, -r --regexp, -u --user=, -v --verbose, -w --wait`,
    when: { '--list': { inert: true, harmless: true } },
  },
  { name: 'killall5|skill', ...SIGNALS },
  {
    name: 'kill',
    ...SIGNALS,
    syntax: { noOptions: true },
    refine(call, conduct): void {
      conduct.inert = conduct.harmless = ['-l', '-L', '--list', '--table'].some(
        (option) => call.operands[0] === option,
      );
    },
  },
  {
    name: 'fuser',
    options: `${SIGNAL_NAMES}, -NUM --signal, -k --kill, -m --mount, -n --namespace=, -v --verbose, -u --user, -s --silent`,
    harmless: true,
    when: { '--kill': { ...SIGNALS, harmless: false } },
  },
  { name: 'renice', options: '-n --priority=, -p --pid, -g --pgrp, -u --user' },
];
