import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { PAGES, proseOf, textOf } from '../support/manual.ts';

/** As GitHub makes them. */
const anchorsOf = (page: string) =>
  [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

function linksOf(page: string) {
  const prose = proseOf(page).replace(/`[^`\n]*`/g, '');
  return [...prose.matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].map(([link, path, anchor]) => ({
    link,
    file: path ? join(dirname(page), path) : page,
    anchor,
  }));
}

test.each(PAGES)('%s links only to files and headings that exist', (page) => {
  const broken = linksOf(page).filter(
    ({ file, anchor }) => !existsSync(file) || (anchor !== undefined && !anchorsOf(file).includes(anchor)),
  );
  expect(broken.map(({ link }) => link)).toEqual([]);
});

test.each(PAGES)('%s names only npm scripts and source files that exist', (page) => {
  const prose = proseOf(page);
  const scripts = prose.match(/(?<=`npm run )[\w:-]+/g) ?? [];
  const paths = prose.match(/(?<=`)(src|test|scripts|bench|docker|native-shims|\.ci)\/[\w./-]*(?=`)/g) ?? [];
  expect(scripts.filter((name) => !(name in manifest.scripts))).toEqual([]);
  // CONTRIBUTING's worked examples are files to be added.
  expect(paths.filter((path) => !existsSync(path) && !textOf(page).includes(`// ${path}`))).toEqual([]);
});

test('the README links to every page', () => {
  const linked = linksOf('README.md').map(({ file }) => file);
  expect(PAGES.filter((page) => page !== 'README.md' && !linked.includes(page))).toEqual([]);
});
