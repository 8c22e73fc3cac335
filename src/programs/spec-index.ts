import type { ProgramSpec } from './spec.ts';

export type SpecIndex = ReadonlyMap<string, ProgramSpec>;

export function indexSpecs(specs: readonly ProgramSpec[]): SpecIndex {
  const index = new Map<string, ProgramSpec>();
  for (const spec of specs) for (const name of spec.name.split('|')) index.set(name, spec);
  return index;
}
