import { rmSync } from 'node:fs';
import type { Environment } from '../../analysis/types.ts';
import { NAP_FILE } from '../../policy/self-protection/ids.ts';
import { digestOf } from '../digest.ts';
import { attempt } from '../regular-file.ts';
import { withLock } from '../store/lock.ts';
import { writing } from '../store/store-error.ts';
import { StoredFile } from '../store/stored-file.ts';
import { type Consent, grantConsent, isCurrent } from './consent.ts';

export interface Nap extends Consent {
  readonly pauses: 'self-protection' | 'all';
}

const file = new StoredFile<Nap & { readonly seal: string }>(
  NAP_FILE,
  ({ pauses }) => pauses === 'self-protection' || pauses === 'all',
);

/** The nap under way. One that is over, damaged, edited or copied from elsewhere is none. */
export function currentNap(env: Environment): Nap | undefined {
  const stored = attempt(() => file.read(env));
  if (!stored || !isCurrent(stored) || stored.seal !== sealOf(stored, env)) return undefined;
  return { pauses: stored.pauses, until: stored.until };
}

/** The caller has made sure that a person asks for it. */
export async function startNap(env: Environment, pauses: Nap['pauses']): Promise<Nap> {
  const nap = { pauses, ...grantConsent() };
  await withLock(env, () => file.write(env, { ...nap, seal: sealOf(nap, env) }));
  return nap;
}

/** Returns whether there was a nap to end. */
export function wake(env: Environment): boolean {
  const wasNapping = currentNap(env) !== undefined;
  writing(file.pathIn(env), () => rmSync(file.pathIn(env), { force: true }));
  return wasNapping;
}

/** A checksum and no secret: whoever can write the file could read a key beside it. */
function sealOf({ pauses, until }: Nap, env: Environment): string {
  return digestOf(JSON.stringify([file.pathIn(env), pauses, until]));
}
