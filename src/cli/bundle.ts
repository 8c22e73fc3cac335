import { pathToFileURL } from 'node:url';
import type * as Main from './main.ts';

type Load = (id: string) => unknown;

/** What a bundle in dist/cli yields when it is run as a script. */
export type Bundle = (module: object, load: Load, importMeta: Pick<ImportMeta, 'dirname' | 'url'>) => void;

/** A new set of the bundle's modules. Their directory is asked for late: a snapshot may be made in another. */
export function instantiate(bundle: Bundle, load: Load, directory: () => string): typeof Main {
  const module = { exports: {} as typeof Main };
  bundle(module, load, {
    get dirname(): string {
      return directory();
    },
    get url(): string {
      return pathToFileURL(`${directory()}/main.cjs`).href;
    },
  });
  return module.exports;
}
