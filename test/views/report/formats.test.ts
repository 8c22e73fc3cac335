import fc from 'fast-check';
import { expect, test } from 'vitest';
import { annotationLines } from '../../../src/views/report/annotations.ts';
import { markdownLines } from '../../../src/views/report/markdown.ts';
import { perfettoLines } from '../../../src/views/report/perfetto.ts';
import { plain, textLines, treeLines } from '../../../src/views/report/text.ts';
import { END, exec, jsonLines, load, REFUSED, reportOf, START } from '../../support/reports.ts';

test('the tree keeps each exec under its parent, whatever ran in between', () => {
  const { execs } = reportOf(
    exec(0, ['make']),
    exec(1, ['tee', 'a b']),
    exec(2, ['cc'], { parent: 0 }),
    exec(3, ['rm'], { parent: 0, ...REFUSED, exits: [{ exec: 2, exitCode: 1, time: 1004.5 }] }),
  );
  expect([...treeLines(execs)]).toEqual([
    '├─ make  open',
    '│  ├─ cc  open, 2.5 ms, exit 1',
    '│  └─ rm  refused',
    "└─ tee 'a b'  open",
  ]);
});

test('no text of a report can drive a terminal or a CI runner, or leave a fenced block', () => {
  const pieces = ['\n', '\r', '```', '::error::', '##[', '\x1b[2J', '\u202e', '<img>', '%0A', ' ', '\x85'];
  const hostile = fc.array(fc.constantFrom(...pieces), { minLength: 1 }).map((parts) => parts.join(''));
  const property = fc.property(hostile, (text) => {
    const refusal = { id: text, why: text, instead: text };
    const report = load(
      jsonLines([
        { ...START, command: text, cwd: text, mode: text },
        exec(0, [text], { cwd: text }),
        exec(1, [text, text], { parent: 0, ...REFUSED, refusal }),
        { type: 'notice', message: text },
      ]),
    );
    const markdown = [...markdownLines(report)];
    for (const line of [...textLines(report, plain), ...markdown, ...perfettoLines(report)]) {
      expect(line).not.toMatch(/[\p{Cc}\u202e]|##\[|^\s*::/u);
    }
    expect(markdown.join('\n').replace(/^```text\n.*?^ {0,3}`{3,} *$/gms, '')).not.toMatch(/img|error|`/);
    expect(annotationLines(report)).toEqual([expect.stringMatching(/^::error title=guard::(%0A|%25|[^%\p{Cc}])+$/u)]);
  });
  fc.assert(property, { seed: 1 });
});

test('a long run stays within what GitHub shows', () => {
  const execs = Array.from({ length: 1000 }, (_, id) => exec(id, [`p${id}`, '語'.repeat(500)], REFUSED));
  const report = reportOf(...execs);
  expect(Buffer.byteLength([...markdownLines(report)].join('\n'))).toBeLessThan(2 ** 20);
  expect(annotationLines(report)).toHaveLength(10);
  expect(annotationLines(report).at(-1)).toContain('991 more refusals');
});

test('a chain of 20,000 execs needs no stack, and no ever wider lines', () => {
  const chain = Array.from({ length: 20_000 }, (_, id) => exec(id, ['sh'], { parent: id - 1 }));
  const last = [...treeLines(load(jsonLines([START, ...chain])).execs)].at(-1);
  expect(last).toMatch(/^ {72}└─ \(level 19999\) sh/);
});

test('the slices of a trace nest on every track', () => {
  const run = fc.array(fc.record({ parent: fc.nat(20), length: fc.nat(20) }), { maxLength: 30 });
  const property = fc.property(run, (programs) => {
    const exits = programs.map(({ length }, id) => ({ exec: id, exitCode: 0, time: 1000 + id + length }));
    const report = reportOf(...programs.map(({ parent }, id) => exec(id, ['a'], { parent })), { ...END, exits });
    const slices = JSON.parse([...perfettoLines(report)].join('')).traceEvents.filter(({ ph }) => ph === 'X');
    expect(slices).toHaveLength(programs.length);
    const crosses = (a, b) => a.tid === b.tid && a.ts < b.ts && b.ts < a.ts + a.dur && a.ts + a.dur < b.ts + b.dur;
    expect(slices.filter((a) => slices.some((b) => crosses(a, b)))).toEqual([]);
  });
  fc.assert(property, { seed: 1 });
});

test('programs that run in turn share a track', () => {
  const execs = [0, 1, 2].map((id) => exec(id, ['a'], { exits: [{ exec: id - 1, exitCode: 0, time: 999.5 + id }] }));
  const { traceEvents } = JSON.parse([...perfettoLines(reportOf(...execs))].join(''));
  expect(traceEvents.filter(({ ph }) => ph === 'X').map(({ tid }) => tid)).toEqual([1, 1, 1]);
});
