import type { AnalyzeOptions } from '../../../analysis/types.ts';
import { exampleProject, PROJECT } from '../../../policy/guards/example-project.ts';
import type { Entries } from '../../../programs/memory-fs.ts';

/** Files that give the analysis something to follow. */
const FILES: Entries = {
  [`${PROJECT}/package.json`]: '{ "scripts": { "test": "vitest run", "tidy": "rm -rf ~/" } }\n',
  [`${PROJECT}/tidy.sh`]: '#!/bin/bash\nrm -rf build ~/\n',
};

/** The imaginary project in which every command of the playground is read. */
export function world(more: Entries = {}): AnalyzeOptions {
  return exampleProject({ ...more, ...FILES });
}

export const WORLD = world();
