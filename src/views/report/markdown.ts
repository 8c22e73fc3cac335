import { truncate } from '../../host/terminal-text.ts';
import type { Execution, Report } from './model.ts';
import { headline, refusalLines, summary } from './phrases.ts';
import { commandLines, treeLines } from './text.ts';

// With these a summary stays under the mebibyte that GitHub accepts from a step.
const MAX_LINE = 400;
const MAX_LINES = { command: 20, notes: 20, refusals: 200, programs: 40, tree: 300 };

/** For a job summary. The report's own text appears only in fenced blocks, where no renderer reads it as markup. */
export function* markdownLines(report: Report): Generator<string> {
  yield* [`### guard: ${headline(report)}`, ''];
  yield* fenced(commandLines(report), MAX_LINES.command);
  yield* [summary(report), ''];
  yield* fenced(
    report.notes.map((note) => `note: ${note}`),
    MAX_LINES.notes,
  );
  yield* fenced(report.refusals.flatMap((refusal) => ['', ...refusalLines(refusal)]).slice(1), MAX_LINES.refusals);
  if (report.execs.length === 0) return;
  yield* folded('Programs', fenced(programLines(report.execs), MAX_LINES.programs));
  yield* folded('Process tree', fenced([...treeLines(report.execs)], MAX_LINES.tree));
}

function programLines(execs: readonly Execution[]): string[] {
  const counts = new Map<string, number>();
  for (const { path, refusal } of execs) if (!refusal) counts.set(path, (counts.get(path) ?? 0) + 1);
  return [...counts].sort(([, a], [, b]) => b - a).map(([path, count]) => `${String(count).padStart(6)}  ${path}`);
}

/** Only a line of nothing but backticks closes the fence, and every line here has a prefix of guard's own. */
function fenced(lines: readonly string[], maxLines: number): string[] {
  if (lines.length === 0) return [];
  const shown = lines.slice(0, maxLines).map((line) => truncate(line, MAX_LINE));
  const more = lines.length > maxLines ? [`… and ${lines.length - maxLines} more lines`] : [];
  return ['```text', ...shown, ...more, '```', ''];
}

function folded(title: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? [`<details><summary>${title}</summary>`, '', ...lines, '</details>', ''] : [];
}
