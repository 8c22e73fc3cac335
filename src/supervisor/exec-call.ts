import { type Bytes, toText } from './bytes.ts';
import { AT_FDCWD } from './constants.ts';
import { readLink } from './files.ts';
import { cpu } from './kernel.ts';
import { type Located, locate } from './locate.ts';
import { StringReader } from './memory.ts';
import type { Exec } from './types.ts';

/** What a tracee asks of `execve`, byte for byte. */
export interface ExecCall {
  /** The file's name as the kernel will record it in `AT_EXECFN`. */
  readonly name: Bytes;
  readonly program: Located;
  /** Each string is ended by NUL. */
  readonly args: Bytes;
  readonly environ: Bytes;
  readonly cwd: Bytes;
}

/**
 * Reads the call at which `tid` is stopped, whose registers are loaded. `futile` when the kernel will fail it anyway,
 * as at each miss of a PATH search; `undefined` when it cannot be read.
 */
export function readExecCall(tid: number, kind: 'execve' | 'execveat'): ExecCall | 'futile' | undefined {
  const first = kind === 'execve' ? 0 : 1;
  const directoryFd = kind === 'execve' ? AT_FDCWD : cpu.intArgument(0);
  const memory = new StringReader(tid);
  const path = memory.string(cpu.argument(first))?.slice(0, -1);
  const cwd = readLink(`/proc/${tid}/cwd`);
  if (path === undefined || cwd === undefined) return undefined;

  const program = locate(tid, path, directoryFd);
  if (!program || !isExecutableFile(program.inode.mode)) return 'futile';

  const { pointerSize } = cpu.abi();
  const args = memory.strings(cpu.argument(first + 1), pointerSize);
  const environ = memory.strings(cpu.argument(first + 2), pointerSize);
  if (args === undefined || environ === undefined) return undefined;
  const name = directoryFd === AT_FDCWD || path[0] === '/' ? path : `/dev/fd/${directoryFd}${path && `/${path}`}`;
  return { name, program, args, environ, cwd };
}

function isExecutableFile(mode: number): boolean {
  return (mode & 0o170000) === 0o100000 && (mode & 0o111) !== 0;
}

export function toExec({ name, program, args, environ, cwd }: ExecCall): Exec {
  return {
    path: toText(program.path),
    spelling: toText(name),
    file: toText(program.file),
    version: program.version,
    argv: toArgv(args),
    cwd: toText(cwd),
    environ: toText(environ),
  };
}

export function toArgv(args: Bytes): string[] {
  return toText(args).split('\0').slice(0, -1);
}
