/** The files that the analysis may look at. A relative path names nothing, and no method throws. */
export interface FileSystem {
  /** The text of a regular file; `undefined` when it is missing, unreadable, or longer than `maxBytes`. */
  readFile(path: string, maxBytes?: number): string | undefined;
  /** What the path names once links are followed. */
  stat(path: string): FileStat | undefined;
  /** The path with every link followed; `undefined` when it names nothing. */
  realPath(path: string): string | undefined;
  readDirectory(path: string): readonly string[] | undefined;
  /** The first 256 bytes of a regular file, one character each: enough for a `#!` line or ELF's magic number. */
  readHead(path: string): string | undefined;
  /** The installed program of which this file is a hard link or a byte-for-byte copy. */
  originalOf?(path: string): string | undefined;
}

export interface FileStat {
  readonly kind: 'file' | 'directory' | 'other';
  readonly executable: boolean;
  /** When it was last made, changed or renamed, in milliseconds since 1970. */
  readonly changedAt?: number;
}
