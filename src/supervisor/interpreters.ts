import { readdirSync } from 'node:fs';
import type { Bytes } from './bytes.ts';
import { inodeOf, readBytes } from './files.ts';
import type { Image } from './image.ts';
import { type Located, locate } from './locate.ts';
import { readProc } from './proc.ts';

// The kernel's limits, from fs/exec.c and fs/binfmt_script.c.
const HEAD_SIZE = 256;
const MAX_DEPTH = 5;
const SHEBANG = /^#![ \t]*([^ \t\n\0]+)(?:[ \t]+([^ \t\n\0][^\n\0]*?))?[ \t]*(?:[\n\0]|$)/;

/**
 * When the image is an interpreter that the kernel started for `program`, the arguments that `program` was given
 * after its `argv[0]`, which the kernel drops.
 */
export function argumentsForScript(pid: number, program: Located, image: Image): Bytes | undefined {
  let prefix = `${image.name}\0`;
  let current: Located | undefined = program;
  for (let depth = 0; current && depth < MAX_DEPTH; depth++) {
    const [, interpreter, argument] = SHEBANG.exec(readBytes(current.file, HEAD_SIZE - 1) ?? '') ?? [];
    if (interpreter === undefined) break;
    prefix = `${interpreter}\0${argument === undefined ? '' : `${argument}\0`}${prefix}`;
    current = locate(pid, interpreter);
    if (current?.inode.id === image.executable.id && image.args.startsWith(prefix))
      return image.args.slice(prefix.length);
  }
  return argumentsForRegisteredFormat(image, prefix);
}

/** binfmt_misc runs another CPU's programs, or Windows's under WSL, through an interpreter that root registered. */
function argumentsForRegisteredFormat(image: Image, prefix: Bytes): Bytes | undefined {
  for (const name of registeredFormats()) {
    const entry = readProc(`sys/fs/binfmt_misc/${name}`) ?? '';
    const [, interpreter, flags] = /^enabled\ninterpreter (.*)\nflags: (.*)/.exec(entry) ?? [];
    const start = `${interpreter}\0${prefix}`;
    if (!interpreter || !image.args.startsWith(start) || inodeOf(interpreter)?.id !== image.executable.id) continue;
    const rest = image.args.slice(start.length);
    return flags?.includes('P') ? withoutFirst(rest) : rest;
  }
  return undefined;
}

export function withoutFirst(args: Bytes): Bytes {
  return args.slice(args.indexOf('\0') + 1);
}

function registeredFormats(): string[] {
  try {
    return readdirSync('/proc/sys/fs/binfmt_misc');
  } catch {
    return [];
  }
}
