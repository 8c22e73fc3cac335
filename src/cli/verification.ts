import { printable, printableArgv, truncate } from '../host/terminal-text.ts';
import type { Execution, Verification } from '../run/verify.ts';
import type { Paint } from './colour.ts';
import { showReasons } from './reasons.ts';

const MAX_LINE = 160;
/** Of the groups that are no fault. `--json` has them all. */
const MAX_ROWS = 20;

/** A prediction beside its run, for people. */
export function showVerification(verification: Verification, paint: Paint): string {
  const { obstacles, predicted, open, neverRan, denied, unpredicted } = verification;
  if (obstacles.length > 0) return `${paint('red', 'not run')}\n${showReasons(obstacles, paint)}`;
  const group = (title: string, rows: readonly string[], limit = Infinity): string => {
    const shown =
      rows.length > limit ? [...rows.slice(0, limit), paint('dim', `and ${rows.length - limit} more`)] : rows;
    return rows.length === 0 ? '' : `${title}\n${shown.map((row) => `  ${row}\n`).join('')}`;
  };
  const row = ({ argv, count }: Execution): string =>
    truncate(printableArgv(argv), MAX_LINE) + (count > 1 ? paint('dim', ` ×${count}`) : '');
  const warning = ({ finding }: Execution): string =>
    finding ? paint('yellow', printable(`${finding.kind}: ${finding.message}`)) : paint('red', 'silent miss');
  const idle = neverRan.map(({ argv }) => truncate(printable(argv.join(' ')), MAX_LINE));
  return [
    group(paint('green', 'ran as predicted'), predicted.map(row), MAX_ROWS),
    group(paint('blue', 'ran below an open program'), open.map(row), MAX_ROWS),
    group(paint('dim', 'predicted, never ran'), idle, MAX_ROWS),
    group(
      paint('red', 'denied'),
      denied.map((each) => `${row(each)}  ${printable(each.refusal?.id ?? '')}`),
    ),
    group(
      paint('red', 'ran unpredicted'),
      unpredicted.map((each) => `${row(each)}  ${warning(each)}`),
    ),
    `${total(predicted)} predicted, ${total(open)} open, ${total(unpredicted)} unpredicted\n`,
  ].join('');
}

function total(executions: readonly Execution[]): number {
  return executions.reduce((sum, { count }) => sum + count, 0);
}
