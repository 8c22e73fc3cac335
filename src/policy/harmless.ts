import type { FileTouch, Invocation } from '../analysis/types.ts';
import { resolvePath } from '../programs/paths.ts';
import { isGlob, isKnown, leadingText, trailingText } from '../programs/word.ts';
import { RAW_DEVICES } from './guards/filesystem/devices.ts';
import type { Scene } from './guards/guard.ts';
import { targetOf } from './guards/places.ts';
import { holdsSecret, isSecret } from './guards/secrets/files.ts';

/** No guard objects to reading these, but nothing can vouch for it. */
const MAY_HOLD_SECRETS = [
  ...RAW_DEVICES,
  '/proc/kcore',
  '/proc/*/mem',
  '~/.*_history',
  '~/.local/share/fish/fish_history',
];

/** Writing to these changes no file. */
const STREAM = /^\/dev\/(null|stdout|stderr|tty|fd\/[12])$/;

export function changesFile({ access, resolved }: FileTouch): boolean {
  if (access === 'read' || access === 'list') return false;
  return !((access === 'write' || access === 'edit') && isKnown(resolved) && STREAM.test(resolved));
}

/** Reading or everyday git, on this machine, with nothing written, no secret read and no network but the forge. */
export function isHarmless(invocation: Invocation, scene: Scene): boolean {
  const { harmless, kind, remote, effects, files } = invocation;
  if (!(harmless || kind === 'redirect') || remote) return false;
  const usesNetwork = effects.some((effect) => effect.startsWith('network') && effect !== 'network:forge');
  if (usesNetwork || effects.includes('exec:arbitrary') || effects.includes('env:dump')) return false;
  return files.every((file) => !changesFile(file) && (file.access !== 'read' || isPlainRead(file, invocation, scene)));
}

function isPlainRead(file: FileTouch, invocation: Invocation, scene: Scene): boolean {
  const { resolved } = file;
  if (isSecret(file, invocation, scene) !== 'no') return false;
  if (targetOf(file, invocation, scene).evident.within(MAY_HOLD_SECRETS) !== 'no') return false;
  if (isKnown(resolved) || isGlob(resolved)) return !holdsSecret(file, invocation, scene);
  if (resolved.why !== 'input' || targetOf(file, invocation, scene).within('.') !== 'yes') return false;
  // `find` turned it up in the project. It is as plain as the name sought or, with none, as the whole directory.
  const path = resolvePath(leadingText(resolved), `./${trailingText(resolved)}`);
  return isPlainRead({ access: 'read', path, resolved: path, recursive: true }, invocation, scene);
}
