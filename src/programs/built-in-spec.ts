import type { ProgramSpec } from './spec.ts';
import { indexSpecs, type SpecIndex } from './spec-index.ts';
import { BUILT_IN_SPECS } from './specs/index.ts';

let index: SpecIndex | undefined;

/** In the CLI's bundle, scripts/lazy-specs.ts replaces this file with one that evaluates only the specs asked for. */
export function builtInSpec(name: string): ProgramSpec | undefined {
  index ??= indexSpecs(BUILT_IN_SPECS);
  return index.get(name);
}

export function hasBuiltInSpec(name: string): boolean {
  return builtInSpec(name) !== undefined;
}
