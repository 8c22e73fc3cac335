import {
  accessSync,
  closeSync,
  constants,
  fchmodSync,
  fchownSync,
  fsyncSync,
  mkdirSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { attempt, statOf } from '../regular-file.ts';
import { writing } from './store-error.ts';

/**
 * Gives a file new contents in one step, so that a reader or a crash finds the old or the new. A file that is there
 * keeps its mode, its owner and the links that lead to it; `mode` is for a new one.
 */
export function replaceFile(path: string, text: string, mode = 0o666): void {
  writing(path, () => {
    const old = statOf(path);
    const target = old ? realpathSync(path) : path;
    // Renaming would get round a mode that its owner made read-only.
    if (old) accessSync(target, constants.W_OK);
    else mkdirSync(dirname(target), { recursive: true });
    const draft = join(dirname(target), `.${basename(target)}.${process.pid}.draft`);
    rmSync(draft, { force: true });
    const descriptor = openSync(draft, 'wx', old ? 0o600 : mode);
    try {
      writeFileSync(descriptor, text);
      if (old) {
        attempt(() => fchownSync(descriptor, old.uid, old.gid));
        fchmodSync(descriptor, old.mode);
      }
      fsyncSync(descriptor);
      renameSync(draft, target);
    } catch (error) {
      rmSync(draft, { force: true });
      throw error;
    } finally {
      closeSync(descriptor);
    }
  });
}
