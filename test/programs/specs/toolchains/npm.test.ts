import { expect, test } from 'vitest';
import { interpretArgv } from '../../../support/interpret.ts';

const manifest = JSON.stringify(
  {
    workspaces: ['packages/*'],
    scripts: { pretest: 'lint', test: 'vitest', posttest: 'clean', postinstall: 'patch', prepublishOnly: 'build' },
  },
  null,
  2,
);
const files = {
  '/repo/package.json': manifest,
  '/repo/packages/web/package.json': '{ "name": "@app/web", "scripts": { "dev": "vite" } }',
};

test.each([
  ['npm test', 'sh: lint', 'sh: vitest', 'sh: clean'],
  ['npm run test --ignore-scripts -- -u', 'sh: vitest "$@"'],
  ['npm run missing'],
  ['npm run constructor'],
  ['npm ci', 'sh: patch'],
  ['npm ci --dry-run=false', 'sh: patch'],
  ['npm install --ignore-scripts'],
  ['npm install left-pad'],
  ['npm publish', 'sh: build'],
  ['npm --prefix packages/web run dev', 'sh: vite'],
  ['npm run dev -w @app/web', 'sh: vite'],
  ['npm run dev --workspaces', 'sh: vite'],
  ['pnpm -C packages/web dev --host', 'sh: vite "$@"'],
  ['yarn', 'sh: patch'],
  ['yarn workspace @app/web dev', 'yarn dev'],
  ['yarn prisma migrate reset', 'prisma migrate reset'],
  ['bun run test', 'sh: lint', 'sh: vitest', 'sh: clean'],
  ['node --run test', 'sh: vitest'],
  ['npx -y prisma@5 db push --force-reset', 'prisma db push --force-reset'],
  ['npx -p a @scope/tool@next x', 'tool x'],
  ['npm exec -- tsc -b', 'tsc -b'],
  ['npx -c id', 'sh: id'],
  ['pnpm dlx rimraf dist', 'rimraf dist'],
  ['cross-env A=1 jest -u', 'jest -u'],
  ['dotenv -e .env.test -- jest', 'jest'],
])('%s', (command, ...runs) => {
  const found = interpretArgv(command, { files });
  expect(found.runs).toEqual(runs);
  expect(found.conduct.scope).toBe('open');
});

test('a script runs in its package, with local programs first on PATH', () => {
  const [run] = interpretArgv('npm ci', { files, cwd: '/repo/src', env: { PATH: '/bin' } }).conduct.runs;
  expect(run).toMatchObject({
    cwd: '/repo',
    origin: '/repo/package.json',
    env: { PATH: '/repo/node_modules/.bin:/bin' },
  });
});

test.each([
  [`\uFEFF${manifest.replaceAll('\n', '\r\n')}`, ['sh: patch']],
  ['{ "scripts": ', []],
  ['null', []],
  ['{ "scripts": { "postinstall": 1 } }', []],
])('reads a manifest as npm does: %j', (text, runs) => {
  expect(interpretArgv('npm ci', { files: { '/repo/package.json': text } }).runs).toEqual(runs);
});

test('a dry run does not excuse a change of owner', () => {
  expect(interpretArgv('npm owner rm alice app --dry-run').effects).toContain('package:unpublish');
});
