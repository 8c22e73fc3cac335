import { builtInSpec, hasBuiltInSpec } from './built-in-spec.ts';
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
  if (hasSpec(name, own)) return name;
  return own ? withoutVersion(name, own) : canonicalNames.get(name, () => withoutVersion(name));
}

/** Loads no spec, as the names in a policy's rules would otherwise do. */
function hasSpec(name: string, own?: SpecIndex): boolean {
  return own?.has(name) || hasBuiltInSpec(name);
}

function withoutVersion(name: string, own?: SpecIndex): string {
  const plain = name
    .replace(/^\w+-(\w+-)?linux-(gnu|musl)\w*-/, '')
    .replace(/(-\d[\d.]*|(?<=\d)(\.\d+)+|\.(basic|tiny|openbsd|traditional|real))$/, '');
  if (hasSpec(plain, own)) return plain;
  const unversioned = plain.replace(/(?<=^(python|perl|ruby|php|pip|lua|gem|bundle))\d$/, '');
  return hasSpec(unversioned, own) ? unversioned : name;
}
