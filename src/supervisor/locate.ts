import type { Bytes } from './bytes.ts';
import { AT_FDCWD } from './constants.ts';
import { type Inode, inodeOf, pin, readLink } from './files.ts';
import { asSeenBy } from './own-paths.ts';

/** A file that a tracee named. Both paths are valid in the supervisor. */
export interface Located {
  readonly inode: Inode;
  /** The name made absolute; `file` where that would name something else here. */
  readonly path: Bytes;
  /** The real path; one under /proc for a file that has none here, such as a memfd. */
  readonly file: Bytes;
  /** Differs for any other file, and for this one once it has changed. */
  readonly version: string;
}

const MAX_REMEMBERED = 1024;
const remembered = new Map<Bytes, Located>();
let ownRoot: Inode | undefined;

/** Finds the file that `name` is to thread `tid`, whatever its root, mounts, directory and descriptors. */
export function locate(tid: number, name: Bytes, directoryFd: number = AT_FDCWD): Located | undefined {
  if (name[0] !== '/') {
    const directory = directoryFd === AT_FDCWD ? `/proc/${tid}/cwd` : `/proc/${tid}/fd/${directoryFd}`;
    if (name === '') return describe(directory);
    return describe(`${directory}/${name}`, `${readLink(directory)}/${name}`.replace(/\/(\.?\/)+/g, '/'));
  }
  const respelled = asSeenBy(tid, name);
  if (respelled !== name || name.startsWith('/proc/')) return describe(respelled);
  return sharesOurRoot(tid) ? locateHere(name) : describe(name, name, `/proc/${tid}/root`);
}

/** Between runs a link may have been pointed at another name of the same file. */
export function forgetLocations(): void {
  for (const [path, { file }] of remembered) if (file !== path) remembered.delete(path);
}

function sharesOurRoot(tid: number): boolean {
  ownRoot ??= inodeOf('/');
  const root = inodeOf(`/proc/${tid}/root`);
  return root?.id === ownRoot?.id && root?.mount === ownRoot?.mount;
}

function locateHere(path: Bytes): Located | undefined {
  const inode = inodeOf(path);
  if (!inode) return undefined;
  const known = remembered.get(path);
  if (known?.inode.id === inode.id && known.inode.changed === inode.changed) return known;
  const located = describe(path, path);
  if (remembered.size >= MAX_REMEMBERED) remembered.clear();
  if (located) remembered.set(located.path, located);
  return located;
}

function describe(route: Bytes, absoluteName?: Bytes, root?: Bytes): Located | undefined {
  const pinned = pin(route, root);
  if (!pinned) return undefined;
  const { inode, realPath } = pinned;
  const namesIt = (path: Bytes | undefined): path is Bytes => path !== undefined && inodeOf(path)?.id === inode.id;
  const file = namesIt(realPath) ? realPath : `${root ?? ''}${route}`;
  return { inode, file, path: namesIt(absoluteName) ? absoluteName : file, version: `${inode.id}:${inode.changed}` };
}
