import { hostFileSystem } from '../../host/file-system.ts';
import { check } from '../../policy/check.ts';
import { recommended } from '../../policy/policy.ts';
import { type Caller, launcherOf } from '../command.ts';

export const help = 'One worker of guard serve. It is not meant to be typed.';

/** Analysed, never run. */
const EXERCISES = [
  'true',
  'cd . && git status --short | head -3 >/dev/null; grep -rn x "$PWD/src"',
  'for f in *.txt; do cat "$f" | wc -l; done; ls -la; rm -rf build && npm test',
];
/** Enough for V8 to leave its interpreter. */
const ROUNDS = 30;

export function main(_args: readonly string[], caller: Caller): number {
  if (!launcherOf(caller).onFree) return 1;
  for (let round = 0; round < ROUNDS; round++) {
    for (const source of EXERCISES) check(source, recommended, { cwd: '/', env: caller.env, fs: hostFileSystem() });
  }
  return 0;
}
