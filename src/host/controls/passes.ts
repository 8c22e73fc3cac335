import { rmSync } from 'node:fs';
import type { Environment } from '../../analysis/types.ts';
import { PASSES_FILE, PERMANENT_PROTECTION } from '../../policy/self-protection/ids.ts';
import { digestOf } from '../digest.ts';
import type { LogEntry } from '../log/entry.ts';
import { attempt } from '../regular-file.ts';
import { withLock } from '../store/lock.ts';
import { isListOf, isText, StoredFile } from '../store/stored-file.ts';
import { type Consent, grantConsent, isCurrent } from './consent.ts';
import { Declined } from './declined.ts';

/** A command, and where it is to run. */
export interface Attempt {
  readonly command: string | readonly string[];
  readonly cwd: string;
}

/** Lets one blocked command through once. */
interface Pass extends Consent {
  /** Of the log entry. */
  readonly id: string;
  readonly fingerprint: string;
  /** Only what blocked it is set aside. */
  readonly waives: readonly string[];
  /** A hook has let the command through, and only the supervised shell has yet to. */
  readonly handedOn?: true;
}

const CLAIM_PATIENCE_MS = 2000;

const file = new StoredFile<{ readonly passes: readonly Pass[] }>(PASSES_FILE, ({ passes }) =>
  isListOf<Pass>(
    passes,
    ({ id, fingerprint, waives }) => isText(id) && isText(fingerprint) && isListOf(waives, isText),
  ),
);

export function fingerprintOf(id: string, { command, cwd }: Attempt): string {
  return digestOf(JSON.stringify([id, cwd, isText(command) ? command.trim() : command]));
}

/** The caller has made sure that a person asks for it. */
export async function grantPass(env: Environment, { id, fingerprint, reasons }: LogEntry): Promise<void> {
  const waives = [...new Set(reasons.map((reason) => reason.id))];
  if (fingerprint === undefined) throw new Declined(`${id} was not blocked, so it needs no pass`);
  if (waives.includes('error')) throw new Declined(`guard could not judge ${id}; 'guard doctor' looks for the cause`);
  if (waives.includes(PERMANENT_PROTECTION)) throw new Declined(`no pass covers ${id}; run that command yourself`);
  await withLock(env, () => {
    const others = currentPasses(env).filter((pass) => pass.id !== id);
    file.write(env, { passes: [...others, { id, fingerprint, waives, ...grantConsent() }] });
  });
}

/** Uses up the passes for this command, and returns the ids that they set aside. One that cannot be used up is void. */
export async function claimPasses(
  env: Environment,
  subject: Attempt,
  claimant: 'run' | 'hook' | 'hook-before-run',
): Promise<readonly string[]> {
  const fits = ({ id, fingerprint, handedOn }: Pass): boolean =>
    (claimant === 'run' || !handedOn) && fingerprint === fingerprintOf(id, subject);
  if (!currentPasses(env).some(fits)) return [];
  const claim = (): string[] => {
    const passes = currentPasses(env);
    const handedOn = claimant === 'hook-before-run' ? passes.filter(fits) : [];
    const left = [
      ...passes.filter((pass) => !fits(pass)),
      ...handedOn.map((pass): Pass => ({ ...pass, handedOn: true })),
    ];
    if (left.length > 0) file.write(env, { passes: left });
    else rmSync(file.pathIn(env));
    return passes.filter(fits).flatMap(({ waives }) => waives);
  };
  return withLock(env, claim, CLAIM_PATIENCE_MS).catch(() => []);
}

function currentPasses(env: Environment): Pass[] {
  return attempt(() => file.read(env))?.passes.filter(isCurrent) ?? [];
}
