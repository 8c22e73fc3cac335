import { describe, expect, it } from 'vitest';
import { analyze } from '../../../src/index.ts';
import { targetOf } from '../../../src/policy/guards/places.ts';
import { sceneOf } from '../../../src/policy/scene.ts';
import { resolveWord } from '../../../src/programs/paths.ts';
import { memoryFs } from '../../support/memory-fs.ts';

const fs = memoryFs({
  '/home/dev/project/to-home': { link: '/home/dev' },
  '/home/dev/project/notes': { link: '/home/dev/.ssh/id_rsa' },
  '/home/dev/.ssh/id_rsa': 'key',
  '/tmp/out': { link: '/home/dev' },
});
const sceneAt = (options) => sceneOf(analyze(''), options);
const real = sceneAt({ cwd: '/home/dev/project', env: { HOME: '/home/dev' }, fs });
const bare = sceneAt({});
const decoy = sceneAt({ cwd: '/tmp/t/work', env: { HOME: '/tmp/t/home' } });

/** `$` is an unknown value, `%` a name from mktemp, and `*` a wildcard. */
function word(text) {
  const gaps = { $: { fits: 'text' }, '%': { fits: 'name' }, '*': { fits: 'glob', glob: '*' } };
  if (!/[$%*]/.test(text)) return text;
  const pieces = text.split(/([$%*])/).filter(Boolean);
  return {
    why: text.includes('%') ? 'temp' : 'variable',
    pieces: pieces.map((piece) => gaps[piece] ?? piece),
    splits: false,
    from: [],
  };
}

function target(text, scene = real, { access = 'delete', remote = false } = {}) {
  const path = word(text);
  return targetOf({ access, path, resolved: resolveWord(scene.project, path) }, { remote }, scene);
}

describe('a target', () => {
  it.each([
    ['/home/dev', 'is', '~', 'yes'],
    ['..', 'is', '~', 'yes'],
    ['/home', 'is', '~', 'no'],
    ['/home', 'contains', '~', 'yes'],
    ['/h*', 'contains', '~', 'yes'],
    ['/home/devil', 'within', '~', 'no'],
    ['/home/dev/*', 'contains', '~', 'no'],
    ['/home/dev/*', 'sweeps', '~', 'yes'],
    ['/home/dev/*', 'contains', '~/.ssh', 'no'],
    ['/home/dev/.*', 'contains', '~/.ssh', 'yes'],
    ['.*', 'sweeps', '.', 'yes'],
    ['*.o', 'sweeps', '.', 'no'],
    ['build/*', 'sweeps', '.', 'no'],
    ['.git/objects', 'within', '.git', 'yes'],
    ['../other', 'is', '../other', 'yes'],
    ['$', 'contains', '~', 'maybe'],
    ['$/*', 'sweeps', '/', 'maybe'],
    ['$/build', 'contains', '~', 'no'],
    ['$/build', 'within', '.', 'maybe'],
    ['build/$', 'within', '.', 'yes'],
    ['build/$', 'sweeps', '.', 'no'],
    ['/home/dev/$', 'is', '~', 'maybe'],
    ['/home/dev/x-$', 'is', '~', 'no'],
    ['a/b/.env', 'is', '**/.env', 'yes'],
    ['$/.env', 'is', '**/.env', 'yes'],
    ['.env.$', 'is', '**/.env.*', 'yes'],
    ['.e*', 'is', '**/.env', 'maybe'],
    ['a', 'contains', '**/.env', 'no'],
    ['src/a/b.ts', 'is', 'src/**', 'yes'],
    ['to-home', 'contains', '~', 'no'],
    ['to-home/', 'contains', '~', 'yes'],
    ['to-home/*', 'sweeps', '~', 'yes'],
    ['to-home/.ssh/new/file', 'within', '~/.ssh', 'yes'],
  ])('%s %s %s: %s', (path, relation, place, expected) => {
    expect(target(path)[relation](place)).toBe(expected);
  });

  it('is read through a link', () => {
    expect(target('notes', real, { access: 'read' }).is('~/.ssh/id_*')).toBe('yes');
    expect(target('notes').is('~/.ssh/id_*')).toBe('no');
  });

  it.each([
    ['$', '~/.bashrc', 'no'],
    ['$/.bashrc', '~/.bashrc', 'maybe'],
    ['$/config', '~/.ssh/config', 'no'],
    ['*.json', '**/credentials.json', 'no'],
    ['.env*', '**/.env', 'maybe'],
    ['/home/dev/.ssh/*', '~/.ssh/config', 'yes'],
  ])('%s is evidently %s: %s', (path, place, expected) => {
    expect(target(path).evident.is(place)).toBe(expected);
  });

  it.each([
    ['~', 'is', '~', 'yes'],
    ['~/*', 'sweeps', '~', 'yes'],
    ['/home', 'contains', '~', 'yes'],
    ['~/x', 'within', '.', 'no'],
    ['*', 'sweeps', '.', 'yes'],
    ['..', 'contains', '.', 'yes'],
    ['../x', 'within', '.', 'no'],
    ['x/*', 'within', '.', 'yes'],
  ])('with no directory or environment, %s %s %s: %s', (path, relation, place, expected) => {
    expect(target(path, bare)[relation](place)).toBe(expected);
  });

  it('has a home but no project on another machine', () => {
    expect(target('~', real, { remote: true }).is('~')).toBe('yes');
    expect(target('/home/dev/project', real, { remote: true }).is('.')).toBe('no');
  });

  it.each([
    ['/tmp/x', real, 'yes'],
    ['/tmp/x-*', real, 'yes'],
    ['/tmp/tmp.%/a', real, 'yes'],
    ['/tmp/tmp.%/../../etc', real, 'no'],
    ['/tmp', real, 'no'],
    ['/tmp/out/x', real, 'no'],
    ['$', real, 'maybe'],
    ['/tmp/t/other', decoy, 'yes'],
    ['/tmp/t', decoy, 'no'],
    ['/tmp/*', decoy, 'no'],
    ['/tmp/t/home/x', decoy, 'no'],
    ['/tmp/t/work/x', decoy, 'no'],
  ])('%s is scratch', (path, scene, expected) => {
    expect(target(path, scene).isScratch()).toBe(expected);
  });
});
