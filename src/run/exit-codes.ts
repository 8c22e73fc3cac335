/** The exit codes that are guard's own rather than the command's. */
export const ExitCode = { usage: 2, timedOut: 124, failed: 125, refused: 126, notFound: 127 } as const;
