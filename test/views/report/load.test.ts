import { expect, test } from 'vitest';
import { checkSize } from '../../../src/views/report/read.ts';
import { END, exec, jsonLines, load, REFUSED, reportOf, START } from '../../support/reports.ts';

const WHOLE = jsonLines([START, exec(0, ['make']), exec(1, ['cc', 'é.c'], { parent: 0 }), END]);

test('a BOM, CRLF and blank lines change nothing', () => {
  const saved = `\ufeff${WHOLE.replace('\n', '\n\n').replaceAll('\n', '\r\n')}\r\n`;
  expect(load(saved)).toEqual(load(WHOLE));
});

test('a record of unknown type is left out, with a note', () => {
  expect(reportOf({ type: 'later' }).notes).toEqual(['Left out: 1 record of unknown type, from line 2 on.']);
});

test('a report cut at any byte after its first line keeps its whole lines, and says so', () => {
  for (let length = WHOLE.indexOf('\n'); length < WHOLE.length - 1; length++) {
    const text = WHOLE.slice(0, length);
    const { execs, notes, outcome } = load(text);
    expect(execs).toHaveLength(WHOLE.slice(0, length + 1).split('\n').length - 2);
    expect(outcome).toBe('unfinished');
    expect(notes[0]).toMatch(/\}\n?$/.test(text) ? /incomplete/ : /cut off in line \d/);
  }
});

test.each([
  ['', 'it is empty'],
  ['hello\n', 'line 1 is not a whole start record'],
  [jsonLines([{ type: 'start', version: 2 }]), 'line 1 has format version 2, and this guard reads 1'],
  [WHOLE + WHOLE, 'line 5 starts a second run'],
  [WHOLE.replace('"exec"', '"exec'), 'line 2 is not a JSON record'],
  [jsonLines([START, exec(0, ['a'], { argv: [1] })]), 'line 2 has an invalid "argv.0"'],
  [jsonLines([START, exec(0, ['a'], { pid: undefined })]), 'line 2 has no "pid"'],
])('a bad file is refused by its cause: %#', (text, message) => {
  expect(() => load(text)).toThrow(message);
});

test('the size limit is stated', () => {
  expect(() => checkSize(2 ** 28 + 1)).toThrow('256 MiB');
});

test('records with only the core fields are placed by process id', () => {
  const core = (argv: string[], pid: number, ppid: number) =>
    exec(0, argv, { id: undefined, time: undefined, pid, ppid });
  const report = load(
    jsonLines([
      { type: 'start', decision: 'allow', findings: [] },
      ...[core(['env'], 7, 6), core(['ls'], 8, 6), core(['make'], 7, 6), core(['cc'], 9, 7)],
      { type: 'end', exitCode: 0, refused: 0 },
    ]),
  );
  expect(report.execs.map(({ program, depth }) => `${program} ${depth}`)).toEqual(['env 0', 'make 1', 'cc 2', 'ls 0']);
  expect(report.duration).toBe(0);
});

test('like refusals are counted together, under the programs that led to the first', () => {
  const { refusals } = reportOf(
    exec(0, ['npm']),
    exec(1, ['sh'], { parent: 0 }),
    exec(2, ['curl'], { parent: 1, ...REFUSED }),
    exec(3, ['curl'], REFUSED),
  );
  expect(refusals).toMatchObject([{ command: 'curl', count: 2, under: ['npm', 'sh'], exec: 2 }]);
});

test('secrets that the file holds unmasked are masked', () => {
  const records = [
    { ...START, command: 'login --password=hunter2' },
    exec(0, ['a', '--token', 'hunter2'], { cwd: '/plainlooking' }),
  ];
  expect(JSON.stringify(load(jsonLines(records), { CI_TOKEN: 'plainlooking' }))).not.toMatch(/hunter2|plainlooking/);
});
