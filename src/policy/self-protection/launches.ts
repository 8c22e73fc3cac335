import type { Invocation } from '../../analysis/types.ts';
import { RUNTIMES, type RuntimeFacts, type RuntimeName, runtimeOf, userDirectory } from '../../programs/runtimes.ts';
import { isKnown, showWord } from '../../programs/word.ts';
import type { Match, Scene } from '../guards/guard.ts';
import { when } from '../guards/match.ts';
import type { Host } from '../host.ts';
import { isWired, isWiredThrough } from './wiring.ts';

/** A runtime that has guard's hook is started without it, or is told to remove it. */
export function shedsHook(invocation: Invocation, scene: Scene, host: Host | undefined): Match {
  const { program, effects, files } = invocation;
  const runtime = runtimeOf(program);
  if (runtime === undefined) return 'no';
  const usual = userDirectory(runtime, scene.home, scene.start.env);
  const isMoved = files.some(({ access, path }) => access === 'list' && !(isKnown(path) && path === usual));
  const sheds = isMoved || effects.includes('agent:skip-hooks') || leavesOutHook(runtime, invocation, scene);
  return when(sheds && isWired(runtime, scene, host));
}

function leavesOutHook(runtime: RuntimeName, { argv }: Invocation, scene: Scene): boolean {
  const { sources }: RuntimeFacts = RUNTIMES[runtime];
  const words = argv.map(showWord).flatMap((word) => (word.startsWith('--') ? word.split('=') : [word]));
  const at = sources ? words.lastIndexOf(sources.option) : -1;
  return at >= 0 && !isWiredThrough(runtime, words[at + 1]?.split(',') ?? [], scene);
}
