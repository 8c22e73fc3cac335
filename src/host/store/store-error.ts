const CAUSES: Readonly<Record<string, string>> = {
  EACCES: 'permission denied',
  EDQUOT: 'the disk quota is used up',
  ENOSPC: 'the disk is full',
  EPERM: 'permission denied',
  EROFS: 'the file system is read-only',
};

/** Runs the steps of a write, and puts any failure in a person's words. */
export function writing<Result>(path: string, steps: () => Result): Result {
  try {
    return steps();
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw new Error(`cannot write ${path}: ${CAUSES[code] ?? message}; nothing was changed`, { cause: error });
  }
}
