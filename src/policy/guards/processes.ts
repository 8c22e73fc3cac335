import type { Invocation } from '../../analysis/types.ts';
import { isKnown } from '../../programs/word.ts';
import { inputsFrom } from './flows.ts';
import type { Guard, Match } from './guard.ts';
import { when } from './match.ts';
import { has } from './options.ts';

/** Names that many unrelated processes share: runtimes, shells, editors, and the agent itself. */
const SHARED_NAME =
  /^(node(js)?|bun|deno|npm|npx|python[\d.]*|ruby|perl|php|java|dotnet|(ba|z|da|fi)?sh|sshd?|tmux|screen|systemd|docker|dockerd|chrome|chromium|firefox|code|cursor|electron|claude|codex|gemini|opencode)$/i;

/** Options that confine a search to the caller's own jobs, or to one process. */
const NARROWING = ['--parent', '--pgroup', '--session', '--pidfile', '--newest', '--oldest', '--terminal'];

const broadSearches = inputsFrom(
  (invocation) => (invocation.program === 'pgrep' || invocation.program === 'pidof') && selectsBroadly(invocation),
);

export const PROCESS_GUARDS: readonly Guard[] = [
  {
    id: 'fs-forkbomb',
    level: 'deny',
    reason: 'starts copies of itself until the machine runs out of processes',
    instead: 'give the recursion an end, or start a fixed number of jobs',
    stops: [':(){ :|:& };:', 'bomb() { bomb | bomb & }; bomb', "bash -c 'f() { f & f; }; f'"],
    spares: ["echo ':(){ :|:& };:'", 'work() { sleep 1 & }; work; work', 'for i in 1 2 3; do sleep 1 & done'],
    testFinding: ({ kind }) => when(kind === 'fork-bomb'),
  },
  {
    id: 'sys-broad-kill',
    level: 'ask',
    reason: 'signals processes that have nothing to do with this work',
    instead: 'signal the process that you started by its id, or match its whole command line',
    stops: ['pkill node', 'killall -9 python3', 'kill -9 -1', 'pkill -u dev', 'kill $(pgrep java)'],
    spares: ['kill 4242', 'kill -1 4242', "pkill -f 'node dist/server.js'", 'pkill -P $$', 'pgrep node'],
    programs: 'kill|pkill|killall|killall5',
    test(invocation, scene): Match {
      const { program, argv } = invocation;
      // Signal 0 only tests for a process.
      if (argv[1] === '-0') return 'no';
      if (program !== 'kill') return when(program === 'killall5' || selectsBroadly(invocation));
      // In first place `-1` is the signal; after that it is every process.
      return when(argv.includes('-1', 2) || broadSearches(invocation, scene).length > 0);
    },
  },
];

function selectsBroadly(invocation: Invocation): boolean {
  const { operands, options } = invocation;
  if (has(invocation, ...NARROWING)) return false;
  if (operands.length === 0) return options.some(({ value }) => value !== undefined);
  return operands.filter(isKnown).some((pattern) =>
    pattern.split('|').some((choice) => {
      const text = choice.replace(/\.[*+]|[$^()]/g, '');
      return text.length < 2 || SHARED_NAME.test(text);
    }),
  );
}
