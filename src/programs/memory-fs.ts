import type { FileStat, FileSystem } from './file-system.ts';
import { directoryName, resolvePath } from './paths.ts';

export const ELF = '\x7fELF';

export type Entries = Record<string, string | { link: string } | null>;

/** Absolute paths to text, to `{ link }`, or to `null` for a directory. Files that start `#!` or `ELF` are executable. */
export function memoryFs(entries: Entries): FileSystem {
  const nodes = new Map<string, Entries[string]>(Object.entries({ '/': null, ...entries }));
  for (const path of nodes.keys()) if (!nodes.has(directoryName(path))) nodes.set(directoryName(path), null);

  const realPath = (path: string, hops = 0): string | undefined => {
    if (path === '/') return path;
    if (!path.startsWith('/')) return undefined;
    const parent = realPath(directoryName(path), hops);
    if (parent === undefined || hops > 40) return undefined;
    const real = resolvePath(parent, path.slice(path.lastIndexOf('/') + 1));
    const node = nodes.get(real);
    if (node && typeof node === 'object') return realPath(resolvePath(parent, node.link), hops + 1);
    return node === undefined ? undefined : real;
  };
  const nodeAt = (path: string): Entries[string] | undefined => nodes.get(realPath(path) ?? '');
  const readFile = (path: string, maxBytes = Infinity): string | undefined => {
    const node = nodeAt(path);
    return typeof node === 'string' && node.length <= maxBytes ? node : undefined;
  };

  return {
    realPath: (path) => realPath(path),
    readFile,
    readHead: (path) => readFile(path)?.slice(0, 256),
    stat(path): FileStat | undefined {
      const node = nodeAt(path);
      if (typeof node === 'string') return { kind: 'file', executable: node.startsWith('#!') || node.startsWith(ELF) };
      return node === null ? { kind: 'directory', executable: true } : undefined;
    },
    readDirectory(path): string[] | undefined {
      if (nodeAt(path) !== null) return undefined;
      const children = [...nodes.keys()].filter((child) => child !== '/' && directoryName(child) === realPath(path));
      return children.map((child) => child.slice(child.lastIndexOf('/') + 1));
    },
  };
}
