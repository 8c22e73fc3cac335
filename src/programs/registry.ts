import { builtInSpec } from './built-in-spec.ts';
import { Recent } from './recent.ts';
import type { ProgramSpec } from './spec.ts';
import type { SpecIndex } from './spec-index.ts';

export { indexSpecs, type SpecIndex } from './spec-index.ts';

const canonicalNames = new Recent<string>(256);

/** The caller's own specs outrank the built-in ones. */
export function findSpec(name: string, own?: SpecIndex): ProgramSpec | undefined {
  return own?.get(name) ?? builtInSpec(name);
}

/** The name that has a spec, for files such as `python3.11`, `vim.basic` and `x86_64-linux-gnu-gcc-12`. */
export function canonicalName(name: string, own?: SpecIndex): string {
  if (findSpec(name, own)) return name;
  return own ? withoutVersion(name, own) : canonicalNames.get(name, () => withoutVersion(name));
}

function withoutVersion(name: string, own?: SpecIndex): string {
  const plain = name
    .replace(/^\w+-(\w+-)?linux-(gnu|musl)\w*-/, '')
    .replace(/(-\d[\d.]*|(?<=\d)(\.\d+)+|\.(basic|tiny|openbsd|traditional|real))$/, '');
  if (findSpec(plain, own)) return plain;
  const unversioned = plain.replace(/(?<=^(python|perl|ruby|php|pip|lua|gem|bundle))\d$/, '');
  return findSpec(unversioned, own) ? unversioned : name;
}
