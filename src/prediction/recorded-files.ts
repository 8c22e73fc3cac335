import type { FileStat, FileSystem } from '../programs/file-system.ts';

/** An answer as it is compared. */
type Answer = string | number | undefined;

interface Question {
  readonly ask: (view: FileSystem) => Answer;
  readonly answer: Answer;
}

/** A view that notes what it is asked, and so can tell whether the files would now lead to the same conclusions. */
export class RecordedFiles implements FileSystem {
  /** The length of all the text that it holds. */
  size = 0;
  readonly #questions = new Map<string, Question>();

  constructor(private view: FileSystem) {}

  /** If it does, that view answers from now on. */
  agreesWith(view: FileSystem): boolean {
    for (const { ask, answer } of this.#questions.values()) if (ask(view) !== answer) return false;
    this.view = view;
    return true;
  }

  readFile(path: string, maxBytes?: number): string | undefined {
    return this.#note(`file ${maxBytes} ${path}`, (view) => view.readFile(path, maxBytes));
  }

  /** A build rewrites its files all the time, so when one changed counts only if somebody looks. */
  stat(path: string): FileStat | undefined {
    this.#note(`stat ${path}`, (view) => describe(view.stat(path)));
    const stat = this.view.stat(path);
    const changedAt = (): number | undefined => this.#note(`time ${path}`, (view) => view.stat(path)?.changedAt);
    return (
      stat && {
        kind: stat.kind,
        executable: stat.executable,
        get changedAt(): number | undefined {
          return changedAt();
        },
      }
    );
  }

  realPath(path: string): string | undefined {
    return this.#note(`real ${path}`, (view) => view.realPath(path));
  }

  readDirectory(path: string): readonly string[] | undefined {
    const names = this.#note(`list ${path}`, (view) => view.readDirectory(path)?.join('/'));
    return names === '' ? [] : names?.split('/');
  }

  readHead(path: string): string | undefined {
    return this.#note(`head ${path}`, (view) => view.readHead(path));
  }

  originalOf(path: string): string | undefined {
    return this.#note(`original ${path}`, (view) => view.originalOf?.(path));
  }

  #note<Kind extends Answer>(key: string, ask: (view: FileSystem) => Kind): Kind {
    const known = this.#questions.get(key);
    if (known) return known.answer as Kind;
    const answer = ask(this.view);
    this.#questions.set(key, { ask, answer });
    this.size += key.length + String(answer).length;
    return answer;
  }
}

function describe(stat: FileStat | undefined): Answer {
  return stat && (stat.executable ? `executable ${stat.kind}` : stat.kind);
}
