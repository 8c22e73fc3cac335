import { truncate } from '../../host/terminal-text.ts';
import type { Execution, Report } from './model.ts';
import { headline, refusalLines, showDuration, standingOf, summary } from './phrases.ts';

const COLOURS = { refused: 'red', denied: 'red', unpredicted: 'yellow', open: 'blue', predicted: 'green' } as const;
const MAX_COMMAND = 200;
/** Deeper levels are numbered, so that the output stays linear in the number of execs. */
const MAX_INDENT = 24;

export type Paint = (style: 'bold' | 'dim' | (typeof COLOURS)[keyof typeof COLOURS], text: string) => string;

export const plain: Paint = (_, text): string => text;

/** For a terminal. No line starts with the report's own text, which a CI runner could take for a command. */
export function* textLines(report: Report, paint: Paint): Generator<string> {
  yield* commandLines(report).map((line) => paint('bold', line));
  yield `${paint(report.refusals.length > 0 ? 'red' : 'green', headline(report))}; ${summary(report)}`;
  for (const note of report.notes) yield `${paint('yellow', 'note:')} ${note}`;
  for (const refusal of report.refusals) {
    const [subject = '', ...reasons] = refusalLines(refusal);
    yield* ['', paint('red', subject), ...reasons];
  }
  if (report.execs.length > 0) yield '';
  yield* treeLines(report.execs, paint);
}

export function commandLines({ command }: Report): string[] {
  return command.map((line, index) => `${index === 0 ? '$' : '>'} ${line}`);
}

export function* treeLines(execs: readonly Execution[], paint: Paint = plain): Generator<string> {
  const rails = [''];
  for (const [index, exec] of execs.entries()) {
    const { depth, descendants, command, start, end, outcome } = exec;
    const isLast = execs[index + descendants + 1]?.depth !== depth;
    const rail = rails[Math.min(depth, MAX_INDENT)];
    if (depth < MAX_INDENT) rails[depth + 1] = `${rail}${isLast ? '   ' : '│  '}`;
    const branch = `${rail}${isLast ? '└─' : '├─'}${depth > MAX_INDENT ? ` (level ${depth})` : ''}`;
    const standing = standingOf(exec);
    const facts = [end !== undefined && showDuration(end - start), outcome !== 'exit 0' && outcome].filter(Boolean);
    const tail = facts.length > 0 ? paint('dim', `, ${facts.join(', ')}`) : '';
    yield `${paint('dim', branch)} ${truncate(command, MAX_COMMAND)}  ${paint(COLOURS[standing], standing)}${tail}`;
  }
}
