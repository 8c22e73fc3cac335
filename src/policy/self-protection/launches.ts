import type { Invocation } from '../../analysis/types.ts';
import { runtimeOf, userDirectory } from '../../programs/runtimes.ts';
import { isKnown } from '../../programs/word.ts';
import type { Match, Scene } from '../guards/guard.ts';
import { when } from '../guards/match.ts';
import type { Host } from '../host.ts';
import { isWired } from './wiring.ts';

/** A runtime that has guard's hook is started without it, or is told to remove it. */
export function shedsHook({ program, effects, files }: Invocation, scene: Scene, host: Host | undefined): Match {
  const runtime = runtimeOf(program);
  if (runtime === undefined) return 'no';
  const usual = userDirectory(runtime, scene.home, scene.start.env);
  const isMoved = files.some(({ access, path }) => access === 'list' && !(isKnown(path) && path === usual));
  return when((isMoved || effects.includes('agent:skip-hooks')) && isWired(runtime, scene, host));
}
