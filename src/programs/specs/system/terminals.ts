import type { CommandSpec, ProgramSpec } from '../../spec.ts';
import { joinWords } from '../../word.ts';

/** One word is shell code; several are an argument vector. The server that starts it may be one already running. */
const STARTS_PANE: CommandSpec = {
  options: '-c=, -e=, -F=, -l=, -n=, -s=, -t=, -x=, -y=',
  refine({ operands }, conduct): void {
    const end = operands.indexOf(';');
    const [first, ...rest] = end < 0 ? operands : operands.slice(0, end);
    if (first === undefined) return;
    if (rest.length === 0) conduct.runsShell(first, { ownStdin: true });
    else conduct.runsCommand([first, ...rest], { ownStdin: true });
  },
};

/** Terminal multiplexers and the clipboard. */
export const TERMINAL_SPECS: readonly ProgramSpec[] = [
  {
    name: 'tmux',
    syntax: { optionsFirst: true },
    options: '-c=shell, -f=read, -L=, -S=, -T=',
    scope: 'open',
    subcommands: {
      'new-session|new': STARTS_PANE,
      'new-window|neww': STARTS_PANE,
      'split-window|splitw': STARTS_PANE,
      'respawn-pane|respawnp': STARTS_PANE,
      'run-shell|run': { options: '-d=, -t=', operands: 'shell' },
      'send-keys|send': {
        options: '-N=, -t=',
        refine({ operands }, conduct): void {
          // A line typed into a pane is taken for shell code. It runs outside this process tree.
          if (operands.at(-1) !== 'Enter' && operands.at(-1) !== 'C-m') return;
          conduct.runsShell(joinWords(operands.slice(0, -1), ''), { remote: true, ownStdin: true });
        },
      },
      '*': {},
    },
  },
  {
    name: 'screen',
    options:
      '-c=read, -e=, -h=, -p=, -s=, -S=, -t=, -T=, -Logfile=write, -ls -list, -wipe, -r, -R, -x, -X, -Q, -d, -D, -m',
    operands: 'command',
    scope: 'open',
    when: { '-list|-wipe|-r|-R|-x|-X|-Q': { operands: 'text...' } },
  },
  { name: 'pbcopy|pbpaste|xsel' },
];
