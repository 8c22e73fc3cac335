import type { Identity, Invocation } from '../analysis/types.ts';
import { matchesGlob } from '../programs/glob.ts';
import { directoryName, SYSTEM_DIRECTORIES } from '../programs/paths.ts';
import type { Sighting } from './sighting.ts';

/** When the run began, and the directories that its caller searches for programs. */
export interface Outset {
  readonly time: number;
  readonly searchPath: readonly string[];
}

export function isInstalled({ place }: Identity): boolean {
  return place !== 'local';
}

/**
 * How the real file relates to the predicted one. It is `new` when the command may have built or installed it, and
 * an `impostor` when it has taken the name of a system program that was predicted to be held.
 */
export function compareFiles(predicted: Invocation, seen: Sighting): 'same' | 'new' | 'impostor' {
  const { identity, program, scope, script } = seen.subject;
  const sameProgram = program === predicted.program;
  if (predicted.implied || (identity.file !== undefined && identity.file === predicted.identity.file)) return 'same';
  // Where the PATH was not known, the user's own version of a program is as likely as the system's.
  const expected = identity.place === 'shadow' ? !predicted.identity.searchPath : isInstalled(identity);
  // A file that is neither open nor a script is a copy of the installed one, or a link to it.
  const genuine = scope !== 'open' && script === undefined && !identity.standIn;
  if (sameProgram && (expected || (genuine && identity.place === 'local'))) return 'same';
  if (predicted.scope === 'open' || predicted.identity.place !== 'system') return 'new';
  if (SYSTEM_DIRECTORIES.includes(directoryName(seen.path))) return 'new';
  const systemHasIt = SYSTEM_DIRECTORIES.some((directory) => seen.fs.stat(`${directory}/${seen.name}`));
  return systemHasIt ? 'impostor' : 'new';
}

/** True when the exec has one of these names, and is not a file that was planted under it. */
export function isHelper(helpers: readonly string[], seen: Sighting, outset: Outset): boolean {
  const { identity, program } = seen.subject;
  const hasName = (name: string): boolean => helpers.some((helper) => matchesGlob(helper, name));
  if (identity.place === 'system') return hasName(seen.name) || hasName(program);
  // Elsewhere, a link could give a helper's name to any program.
  if (!hasName(program) || isNew(seen.path, seen, outset)) return false;
  return isInstalled(identity) || outset.searchPath.includes(directoryName(seen.path));
}

function isNew(path: string, { fs }: Sighting, outset: Outset): boolean {
  return (fs.stat(path)?.changedAt ?? 0) >= outset.time;
}

/** One of the system's programs that run a package's own scripts. apt leaves that to dpkg. */
export function isPackageManager({ program, identity }: Invocation): boolean {
  return identity.place === 'system' && /^(dpkg|rpm|dnf|yum|microdnf|zypper|apk|pacman)$/.test(program);
}
