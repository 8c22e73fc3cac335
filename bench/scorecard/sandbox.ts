import { compareWithBash } from './everyday.ts';
import type { Figure } from './section.ts';

/** The everyday commands and builds, each under plain Bash and under `guard run --sandbox`. */
export function measure(): Promise<Figure[]> {
  return compareWithBash(['--sandbox']);
}
