// The README's picture: two real runs of the built guard in a temporary project, drawn as a terminal.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import wrapAnsi from 'wrap-ansi';

const COMMANDS = ["guard run -- 'ls; $(rev <<<di)'", 'guard run -- make release'];
/** The project is no repository, so this would push nothing even if guard let it. */
const MAKEFILE = 'release:\n\t@git push --force origin main\n';

const [COLUMNS, CELL_WIDTH, LINE_HEIGHT, MARGIN] = [100, 8.5, 20, 20];
const COLOURS = { background: '#161b22', command: '#7ee787', refusal: '#ffa198', output: '#c9d1d9' };

export function picture(): string {
  const rows = transcript().flatMap((line) => {
    const kind = line.startsWith('$ ') ? 'command' : line.startsWith('guard:') ? 'refusal' : 'output';
    return wrapAnsi(line, COLUMNS)
      .split('\n')
      .map((text) => ({ text, fill: COLOURS[kind] }));
  });
  const [width, height] = [COLUMNS * CELL_WIDTH + 2 * MARGIN, rows.length * LINE_HEIGHT + 1.5 * MARGIN];
  const texts = rows.map(
    ({ text, fill }, row) =>
      `<text x="${MARGIN}" y="${1.5 * MARGIN + row * LINE_HEIGHT}" fill="${fill}">${asXml(text)}</text>`,
  );
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="ui-monospace, Menlo, Consolas, DejaVu Sans Mono, monospace" font-size="14">
<title>guard refuses a disguised command, and a force push inside a Makefile</title>
<rect width="100%" height="100%" rx="8" fill="${COLOURS.background}"/>
${texts.join('\n')}
</svg>
`;
}

function transcript(): string[] {
  const home = mkdtempSync(join(tmpdir(), 'guard-picture-'));
  const cwd = join(home, 'project');
  const bin = fileURLToPath(new URL('../dist/bin', import.meta.url));
  const env = { HOME: home, PATH: `${bin}:/usr/bin:/bin:${dirname(process.execPath)}`, GUARD_SERVER: 'off' };
  try {
    mkdirSync(cwd);
    writeFileSync(join(cwd, 'Makefile'), MAKEFILE);
    const runs = COMMANDS.map((command) => {
      const { stdout } = spawnSync('bash', ['--norc', '-c', `${command} 2>&1`], { cwd, env, encoding: 'utf8' });
      return `$ ${command}\n${stdout}`;
    });
    return runs.join('\n').trimEnd().split('\n');
  } finally {
    rmSync(home, { recursive: true });
  }
}

function asXml(text: string): string {
  return text.replace(/[<>&]/g, (character) => `&#${character.charCodeAt(0)};`);
}

if (process.argv[1] === fileURLToPath(import.meta.url))
  writeFileSync(new URL('../docs/refusal.svg', import.meta.url), picture());
