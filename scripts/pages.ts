import { createHash } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { noticesOf } from './notices.ts';

const PAGES = ['report', 'playground'];

/** Builds each page into one file that holds its script and style. */
export async function buildPages(): Promise<void> {
  const { outputFiles, metafile } = await build({
    entryPoints: Object.fromEntries(PAGES.map((name) => [name, `src/views/browser/${name}/main.tsx`])),
    tsconfig: 'tsconfig.browser.json',
    outdir: 'dist/pages',
    bundle: true,
    minify: true,
    target: 'es2023',
    write: false,
    metafile: true,
    logLevel: 'warning',
  });
  const output = (name: string): string => outputFiles.find(({ path }) => path.endsWith(`/${name}`))?.text ?? '';
  mkdirSync('dist/pages', { recursive: true });
  for (const name of PAGES) {
    const html = page(`guard ${name}`, output(`${name}.js`), output(`${name}.css`));
    const notices = noticesOf([metafile.outputs[`dist/pages/${name}.js`] ?? []].flat());
    writeFileSync(`dist/pages/${name}.html`, `${html}<!--\n${notices}\n-->\n`);
  }
}

/** Its content security policy lets it run this one script, and fetch nothing. */
function page(title: string, script: string, style: string): string {
  const hash = createHash('sha256').update(script).digest('base64');
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'sha256-${hash}'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>${title}</title>
<style>${style}</style>
<script type="module">${script}</script>
</head>
<body>
<noscript>This page needs JavaScript.</noscript>
</body>
</html>
`;
}
