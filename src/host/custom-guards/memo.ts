import type { Environment } from '../../analysis/types.ts';
import { Masker } from '../mask.ts';
import { attempt } from '../regular-file.ts';
import { isText, StoredFile } from '../store/stored-file.ts';
import type { Answer } from './protocol.ts';

const LIFETIME_MS = 10 * 60_000;

interface Memo extends Answer {
  readonly key: string;
  readonly time: number;
}

/** The answer given to the same question in the last ten minutes, or else a new one. `key` is a digest. */
export function memoised(env: Environment, key: string, ask: () => Answer): Answer {
  // A key has one of 256 files and displaces what was there, so the store needs no sweeping.
  const file = new StoredFile<Memo>(
    `answers/${key.slice(0, 2)}.json`,
    ({ decision, reason = '', instead = '' }) =>
      (decision === 'block' || decision === 'abstain') && isText(reason) && isText(instead),
  );
  const memo = attempt(() => file.read(env));
  if (memo?.key === key && Math.abs(Date.now() - memo.time) < LIFETIME_MS) return memo;
  const { reason, instead, ...rest } = ask();
  const masker = new Masker(env);
  const answer = { ...rest, reason: reason && masker.text(reason), instead: instead && masker.text(instead) };
  attempt(() => file.write(env, { key, time: Date.now(), ...answer }));
  return answer;
}
