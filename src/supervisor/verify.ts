import type { ExecCall } from './exec-call.ts';
import { mayAccess, readLink } from './files.ts';
import type { Image } from './image.ts';
import { argumentsForScript, withoutFirst } from './interpreters.ts';
import { locate } from './locate.ts';
import { readProc } from './proc.ts';

const SETUID_OR_SETGID = 0o6000;

/** Whether the kernel loaded what was judged. Another thread may have rewritten the call, or the file, in between. */
export function isImageOf(pid: number, call: ExecCall, image: Image): boolean {
  if (image.name !== call.name || image.environ !== call.environ) return false;
  if (image.executable.id === call.program.inode.id) return image.args === call.args;
  return argumentsForScript(pid, call.program, image) === withoutFirst(call.args);
}

/** The kernel hides a program that its tracer may not read. Only its arguments can be checked. */
export function isHiddenImageOf(pid: number, { program, args }: ExecCall): boolean {
  const isSecret = (program.inode.mode & SETUID_OR_SETGID) !== 0 || !mayAccess(program.file, 'read');
  return isSecret && readProc(`${pid}/cmdline`) === args;
}

/** The call that must have led to this image, for when none was read or the one that was read differs. */
export function callBehind(pid: number, image: Image): ExecCall | undefined {
  const { name, environ } = image;
  const cwd = readLink(`/proc/${pid}/cwd`);
  if (cwd === undefined) return undefined;
  const named = locate(pid, name);
  if (named?.inode.id === image.executable.id) return { name, program: named, args: image.args, environ, cwd };
  const rest = named && argumentsForScript(pid, named, image);
  if (named && rest !== undefined) return { name, program: named, args: `${name}\0${rest}`, environ, cwd };
  const program = locate(pid, `/proc/${pid}/exe`);
  return program && { name, program, args: image.args, environ, cwd };
}
