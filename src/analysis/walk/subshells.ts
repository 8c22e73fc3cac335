import type { Shell } from '../shell.ts';
import { afterwards, either, type Outcome } from '../state/outcome.ts';
import { join } from '../state/state.ts';
import { runExitTrap } from './traps.ts';

export function inSubshell(shell: Shell, walk: (subshell: Shell) => Outcome): Outcome {
  const subshell = shell.fork();
  // `return` ends a subshell that runs inside a function.
  const finish = (outcome: Outcome): Outcome => {
    for (const { returns } of subshell.frames) subshell.exits.push(...returns.map(afterwards));
    return outcome;
  };
  return runToExit(shell, subshell, () => finish(walk(subshell)));
}

/** Walks a child process to its end. Only what it did to files and pipes reaches the parent. */
export function runToExit(parent: Shell, child: Shell, walk: () => Outcome): Outcome {
  const last = afterwards(walk());
  child.state = child.exits.reduce(join, last);
  const { world } = runExitTrap(child);
  if (world !== parent.state.world) parent.state = { shell: parent.state.shell, world, dead: parent.state.dead };
  return either(parent.state);
}
