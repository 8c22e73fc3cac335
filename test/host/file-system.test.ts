import { execFileSync } from 'node:child_process';
import {
  appendFileSync,
  copyFileSync,
  mkdirSync,
  mkdtempSync,
  realpathSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { hostFileSystem } from '../../src/host/file-system.ts';

const root = realpathSync(mkdtempSync(`${tmpdir()}/guard-files-`));
afterAll(() => rmSync(root, { recursive: true }));

test('reads a file through a link, within the limit', () => {
  writeFileSync(`${root}/script`, '#!/bin/sh\necho é\n', { mode: 0o755 });
  symlinkSync('script', `${root}/link`);
  const fs = hostFileSystem();
  expect(fs.readFile(`${root}/link`)).toBe('#!/bin/sh\necho é\n');
  expect(fs.readFile(`${root}/link`, 5)).toBeUndefined();
  expect(fs.readHead(`${root}/link`)).toBe('#!/bin/sh\necho Ã©\n');
  expect(fs.realPath(`${root}/link`)).toBe(`${root}/script`);
  expect(fs.stat(`${root}/link`)).toMatchObject({ kind: 'file', executable: true });
  expect(fs.readDirectory(root)).toContain('link');
});

test.each(['missing', 'loop', 'nul\0byte', 'x'.repeat(300), '../../../../../etc/passwd/below'])(
  'has no answer, and no error, for a path that names nothing (%#)',
  (name) => {
    if (name === 'loop') symlinkSync('loop', `${root}/loop`);
    const fs = hostFileSystem();
    for (const method of ['readFile', 'stat', 'realPath', 'readDirectory', 'readHead', 'originalOf']) {
      expect(fs[method](`${root}/${name}`)).toBeUndefined();
    }
  },
);

test('reads no FIFO, device or file that the kernel makes up', () => {
  execFileSync('mkfifo', [`${root}/fifo`]);
  const fs = hostFileSystem();
  expect(fs.stat(`${root}/fifo`)?.kind).toBe('other');
  for (const path of [`${root}/fifo`, '/dev/zero', '/dev/stdin', '/proc/uptime']) {
    expect(fs.readFile(path)).toBeUndefined();
  }
  expect(fs.readHead(`${root}/fifo`)).toBeUndefined();
});

test('a new view sees a change at once', () => {
  for (const text of ['one', 'two', 'six']) {
    writeFileSync(`${root}/changing`, text);
    expect(hostFileSystem().readHead(`${root}/changing`)).toBe(text);
    expect(hostFileSystem().readFile(`${root}/changing`)).toBe(text);
  }
});

test('knows a copy of a system program until it differs', () => {
  const cat = realpathSync('/bin/cat');
  copyFileSync(cat, `${root}/copy`);
  expect(hostFileSystem().originalOf(`${root}/copy`)).toBe(cat);
  expect(hostFileSystem().originalOf(cat)).toBeUndefined();
  appendFileSync(`${root}/copy`, 'x');
  expect(hostFileSystem().originalOf(`${root}/copy`)).toBeUndefined();
});

test('what is remembered of a settled directory goes when an entry comes', () => {
  mkdirSync(`${root}/settled`);
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 60_000 });
  onTestFinished(() => void vi.useRealTimers());
  const look = () => {
    const fs = hostFileSystem();
    return [fs.readDirectory(`${root}/settled`), fs.stat(`${root}/settled/new`)?.kind];
  };
  const { ctimeMs } = statSync(`${root}/settled`);
  expect([look(), look()]).toEqual([
    [[], undefined],
    [[], undefined],
  ]);
  // The faked age hides that the file system's clock may not have ticked yet.
  do {
    rmSync(`${root}/settled/new`, { force: true });
    writeFileSync(`${root}/settled/new`, '');
  } while (statSync(`${root}/settled`).ctimeMs === ctimeMs);
  expect(look()).toEqual([['new'], 'file']);
});

test('a real path follows links in the directories above, and a relative path names nothing', () => {
  mkdirSync(`${root}/real/inner`, { recursive: true });
  writeFileSync(`${root}/real/file`, '');
  symlinkSync('real/inner', `${root}/shortcut`);
  const fs = hostFileSystem();
  expect(fs.realPath(`${root}/shortcut/../file`)).toBe(`${root}/real/file`);
  expect([fs.stat('.'), fs.stat(''), fs.stat('/usr')?.kind]).toEqual([undefined, undefined, 'directory']);
});
