import type { FileSystem } from '../programs/file-system.ts';
import { fitsWords } from '../programs/match.ts';
import { Recent } from '../programs/recent.ts';
import type { Word } from '../programs/word.ts';
import { RecordedFiles } from './recorded-files.ts';
import type { Sighting } from './sighting.ts';
import type { Exec, Verdict } from './types.ts';

// These bound what a long run holds on to.
const MOST_KEPT = 128;
const MAX_KEY_LENGTH = 4096;
const MAX_RECORDED_SIZE = 64 * 1024;
const MAX_INVOCATIONS = 64;

interface Precedent {
  readonly exec: Exec;
  readonly verdict: Verdict;
}

/** The verdicts of one run that hold for a later exec in the same scope, of the same file and from the same place. */
export class Precedents {
  /** Without `words`, any arguments will do. */
  readonly #general = new Recent<Precedent & { readonly words: readonly Word[] | undefined }>(MOST_KEPT);
  /** For the same arguments, as long as the files give the same answers. */
  readonly #exact = new Recent<Precedent & { readonly files: RecordedFiles }>(MOST_KEPT);
  readonly #metOnce = new Recent<true>(4 * MOST_KEPT);

  constructor(private readonly files: () => FileSystem) {}

  /** The verdict that holds, or else the view of the files in which to judge the exec. */
  consult(
    scope: number,
    exec: Exec,
  ): { readonly verdict: Verdict } | { readonly verdict?: undefined; readonly fs: FileSystem } {
    const general = this.#general.peek(generalKey(scope, exec));
    const isCovered = general && isAlike(general.exec, exec);
    if (isCovered && (!general.words || fitsWords(general.words, exec.argv.slice(1)))) return general;
    const fs = this.files();
    const key = exactKey(scope, exec);
    if (key.length > MAX_KEY_LENGTH) return { fs };
    const exact = this.#exact.peek(key);
    if (exact && isAlike(exact.exec, exec) && exact.files.agreesWith(fs)) return exact;
    // Most execs come once, and recording would only slow them.
    if (exact || this.#metOnce.peek(key)) return { fs: new RecordedFiles(fs) };
    this.#metOnce.set(key, true);
    return { fs };
  }

  keepForAny(scope: number, { exec }: Sighting, verdict: Verdict, words?: readonly Word[]): void {
    this.#general.set(generalKey(scope, exec), { exec, verdict, words });
  }

  keepForSame(scope: number, { exec, fs, analysis }: Sighting, verdict: Verdict): void {
    if (fs instanceof RecordedFiles && fs.size <= MAX_RECORDED_SIZE && analysis.invocations.length <= MAX_INVOCATIONS)
      this.#exact.set(exactKey(scope, exec), { exec, verdict, files: fs });
  }
}

function generalKey(scope: number, { path }: Exec): string {
  return scope + path;
}

function exactKey(scope: number, { path, argv }: Exec): string {
  return [scope, path, argv.length, argv.join('\0')].join('\0');
}

function isAlike(first: Exec, { version, file, spelling, argv, cwd, environ }: Exec): boolean {
  const isSameFile = version !== undefined && version === first.version && file === first.file;
  const isSameName = spelling === first.spelling && argv[0] === first.argv[0];
  return isSameFile && isSameName && cwd === first.cwd && environ === first.environ;
}
