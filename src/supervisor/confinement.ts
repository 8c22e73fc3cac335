import { Errno } from './constants.ts';
import { syscall } from './ffi.ts';
import type { Launcher } from './launcher.ts';

/** What the launcher does to the command between fork and exec. The other end is native-shims/confinement.c. */
export interface Confinement {
  readonly landlock?: Ruleset;
  readonly user?: Credentials;
  /** Set over the caller's environment. */
  readonly variables?: Readonly<Record<string, string>>;
}

/** Real paths, each granted with all that is below it. Directories can be listed everywhere. */
export interface Ruleset {
  readonly read: readonly string[];
  readonly write: readonly string[];
  readonly tcp: boolean;
}

export interface Credentials {
  readonly uid: number;
  readonly gid: number;
  readonly groups: readonly number[];
}

const Kind = { landlock: 0, user: 1, variables: 2 } as const;

/** From linux/landlock.h. */
const Right = {
  writeFile: 1 << 1,
  readFile: 1 << 2,
  removeDirectory: 1 << 4,
  removeFile: 1 << 5,
  makeCharacterDevice: 1 << 6,
  makeDirectory: 1 << 7,
  makeFile: 1 << 8,
  makeSocket: 1 << 9,
  makeFifo: 1 << 10,
  makeBlockDevice: 1 << 11,
  makeLink: 1 << 12,
  refer: 1 << 13,
  truncate: 1 << 14,
} as const;
const BIND_AND_CONNECT_TCP = 0b11;

/** The first version of Landlock's ABI that governs each. */
export const ABI_WITH = { refer: 2, truncate: 3, tcp: 4 } as const;

/** The version of Landlock's ABI. Throws when there is none. */
export function landlockAbi(): number {
  // The number is the same on every CPU.
  const [CREATE_RULESET, VERSION] = [444, 1];
  const abi = syscall(CREATE_RULESET, 0, 0, VERSION);
  if (abi > 0) return abi;
  const cause =
    abi === -Errno.ENOSYS || abi === -Errno.EPERM
      ? 'this kernel lacks it (it came in Linux 5.13), or a seccomp profile around guard hides it'
      : 'this kernel was started without it; add landlock to its lsm= parameter';
  throw new Error(`the sandbox needs Landlock, so the command was not run: ${cause}`);
}

export function orderConfinement(launcher: Launcher, { landlock, user, variables }: Confinement): void {
  if (landlock) launcher.confine(Kind.landlock, encodeRuleset(landlock, landlockAbi()));
  if (user) launcher.confine(Kind.user, Buffer.from(Uint32Array.of(user.uid, user.gid, ...user.groups).buffer));
  if (variables) launcher.confine(Kind.variables, cStrings(Object.entries(variables).map((pair) => pair.join('='))));
}

function encodeRuleset({ read, write, tcp }: Ruleset, abi: number): Buffer {
  const writing =
    Right.writeFile |
    Right.removeDirectory |
    Right.removeFile |
    Right.makeDirectory |
    Right.makeFile |
    Right.makeSocket |
    Right.makeFifo |
    Right.makeLink |
    (abi >= ABI_WITH.refer ? Right.refer : 0) |
    (abi >= ABI_WITH.truncate ? Right.truncate : 0);
  // A device node of its own making would give root the whole disk.
  const handled = writing | Right.readFile | Right.makeCharacterDevice | Right.makeBlockDevice;
  const handledNetwork = tcp || abi < ABI_WITH.tcp ? 0 : BIND_AND_CONNECT_TCP;
  return Buffer.concat([
    longs(handled, handledNetwork, Right.readFile | Right.writeFile | Right.truncate),
    longs(Right.readFile),
    cStrings([...read, '']),
    longs(writing),
    cStrings([...write, '']),
  ]);
}

function longs(...values: readonly number[]): Uint8Array {
  const halves = new Uint32Array(values.length * 2);
  for (const [index, value] of values.entries()) halves[index * 2] = value;
  return new Uint8Array(halves.buffer);
}

function cStrings(texts: readonly string[]): Buffer {
  // The launcher would take what follows a NUL for another entry.
  if (texts.some((text) => text.includes('\0')))
    throw new Error('a path for the sandbox holds a NUL, so nothing was run');
  return Buffer.from([...texts, ''].join('\0'));
}
