import { isUnderGuard } from '../../supervisor/nested.ts';
import { readProc } from '../../supervisor/proc.ts';

/** Why this process cannot be taken for a person at their own terminal, if it cannot. */
export function doubtAboutPerson(hasTerminal: boolean): string | undefined {
  if (isUnderGuard()) return 'this is a supervised command';
  // proc(5): after the name come the state, parent, process group, session, terminal and its foreground group.
  const [, , group, , , foreground] = readProc('self/stat')?.split(') ').at(-1)?.split(' ') ?? [];
  return hasTerminal && group !== undefined && group === foreground
    ? undefined
    : 'this is not in the foreground of one';
}
