import { readdirSync, readFileSync } from 'node:fs';

const FENCE = /^```(\w*)\n(.*?)^```$/gms;

export const PAGES = [
  'README.md',
  'CONTRIBUTING.md',
  ...readdirSync('docs').flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : [])),
];

export const textOf = (page: string) => readFileSync(page, 'utf8');

export const proseOf = (page: string) => textOf(page).replace(FENCE, '');

/** The fenced blocks of a page that are in one of these languages. */
export function blocksOf(page: string, ...languages: string[]) {
  return [...textOf(page).matchAll(FENCE)].flatMap(([, language, code]) =>
    languages.includes(language) ? { page, language, code } : [],
  );
}
