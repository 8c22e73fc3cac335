import type { Place } from '../places.ts';

/** Directories of the project that a build or an install makes again. */
export const BUILD_OUTPUT: readonly Place[] = 'build dist out target coverage node_modules .next .cache'.split(' ');
