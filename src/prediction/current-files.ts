import type { FileStat, FileSystem } from '../programs/file-system.ts';

/** Lasts a whole run, yet answers from the view taken for the exec at hand, so it neither goes stale nor grows. */
export class CurrentFiles implements FileSystem {
  constructor(public view: FileSystem) {}

  readFile(path: string, maxBytes?: number): string | undefined {
    return this.view.readFile(path, maxBytes);
  }

  stat(path: string): FileStat | undefined {
    return this.view.stat(path);
  }

  realPath(path: string): string | undefined {
    return this.view.realPath(path);
  }

  readDirectory(path: string): readonly string[] | undefined {
    return this.view.readDirectory(path);
  }

  readHead(path: string): string | undefined {
    return this.view.readHead(path);
  }
}
