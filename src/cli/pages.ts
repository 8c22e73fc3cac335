import { readFileSync } from 'node:fs';

/** One of the self-contained pages that the build puts beside the CLI's bundle. */
export function builtPage(name: 'report' | 'playground'): string {
  return readFileSync(`${import.meta.dirname}/../pages/${name}.html`, 'utf8');
}
