import type { ProgramSpec } from './spec.ts';
import { BUILT_IN_SPECS } from './specs/index.ts';

export type SpecIndex = ReadonlyMap<string, ProgramSpec>;

export function indexSpecs(specs: readonly ProgramSpec[]): SpecIndex {
  const index = new Map<string, ProgramSpec>();
  for (const spec of specs) for (const name of spec.name.split('|')) index.set(name, spec);
  return index;
}

let builtIn: SpecIndex | undefined;

/** The caller's own specs outrank the built-in ones. */
export function findSpec(name: string, own?: SpecIndex): ProgramSpec | undefined {
  builtIn ??= indexSpecs(BUILT_IN_SPECS);
  return own?.get(name) ?? builtIn.get(name);
}

/** The name that has a spec, for files such as `python3.11`, `vim.basic` and `x86_64-linux-gnu-gcc-12`. */
export function canonicalName(name: string, own?: SpecIndex): string {
  if (findSpec(name, own)) return name;
  const plain = name
    .replace(/^\w+-(\w+-)?linux-(gnu|musl)\w*-/, '')
    .replace(/(-\d[\d.]*|(?<=\d)(\.\d+)+|\.(basic|tiny|openbsd|traditional|real))$/, '');
  if (findSpec(plain, own)) return plain;
  const unversioned = plain.replace(/(?<=^(python|perl|ruby|php|pip|lua|gem|bundle))\d$/, '');
  return findSpec(unversioned, own) ? unversioned : name;
}
