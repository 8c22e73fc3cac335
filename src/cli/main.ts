import { type Completion, complete } from './dispatch.ts';
import { processCaller } from './process-caller.ts';

/** The entry of the bundle. */
export async function main(args: readonly string[]): Promise<Completion> {
  return args[0] === '--launched' ? (await import('./launched.ts')).answerLauncher() : complete(args, processCaller());
}

/** For snapshot.ts. */
export const warmUps = {
  deciding: (): Promise<typeof import('./warm-up/deciding.ts')> => import('./warm-up/deciding.ts'),
  running: (): Promise<typeof import('./warm-up/running.ts')> => import('./warm-up/running.ts'),
};
