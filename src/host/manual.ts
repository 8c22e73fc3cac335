import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** Two levels below the package, whether this runs from `src/host` or from a bundle in `dist`. */
const DIRECTORY = join(import.meta.dirname, '../../docs');

/** The pages of `docs/`, by file name. */
export function manualTopics(): string[] {
  return readdirSync(DIRECTORY)
    .filter((name) => name.endsWith('.md'))
    .map((name) => name.slice(0, -3))
    .sort();
}

export function readManualPage(topic: string): string | undefined {
  return manualTopics().includes(topic) ? readFileSync(join(DIRECTORY, `${topic}.md`), 'utf8') : undefined;
}
