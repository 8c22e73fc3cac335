// Cold calls, each of which starts Node.
import {
  GUARD,
  guardRun,
  hookCall,
  interleave,
  peer,
  type Side,
  showRatio,
  showSpeedUp,
  works,
  write,
} from './measure.ts';

const ROUNDS = 101;
const SLOW_PEER_ROUNDS = 11;
const COMMANDS = ['git status', 'cat README.md | grep -n x | head'];

export function measure(): void {
  write('README.md', 'x\n');
  write('.claude/settings.json', JSON.stringify({ permissions: { deny: ['Bash(wget:*)', 'Read(./secrets/**)'] } }));
  const policy = write('policy.toml', '[[rules]]\ndecision = "deny"\ncommand = "npm publish"\n');
  const rows: { name: string; side: Side; limit: number }[] = [
    { name: 'run -- true', side: guardRun('true'), limit: 2 },
    ...COMMANDS.flatMap((command) => [
      { name: `check: ${command}`, side: [GUARD, 'check', '--', command], limit: 1.4 },
      { name: `hook: ${command}`, side: hookCall(command), limit: 1.4 },
    ]),
    { name: 'hook: a denial', side: hookCall('git reset --hard'), limit: 1.4 },
    { name: 'hook --approve: git status', side: hookCall('git status', '--approve'), limit: 1.4 },
    { name: 'check with a policy file', side: [GUARD, 'check', '--policy', policy, '--', 'git status'], limit: 1.4 },
  ];
  const sides = Object.fromEntries(rows.map(({ name, side }) => [name, side]));
  const time = interleave(ROUNDS, { node: [process.execPath, '-e', '0'], ...sides });
  for (const { name, limit } of rows) showRatio(`${name}, over node -e 0`, time[name], time.node, limit);
  besideSandboxRuntime();
}

function besideSandboxRuntime(): void {
  const srt = peer('srt');
  if (!srt || !works('srt', [srt, 'true'])) return;
  const time = interleave(SLOW_PEER_ROUNDS, { guard: guardRun('true'), srt: [srt, 'true'] });
  showSpeedUp('run -- true, times faster than srt', time.guard, time.srt, 4);
}
