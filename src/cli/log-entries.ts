import type { LogEntry } from '../host/log/entry.ts';
import { explainReason } from '../host/log/explain.ts';
import { printable, truncate } from '../host/terminal-text.ts';
import { DECISION_COLOURS, type Paint } from './colour.ts';

const MAX_SUMMARY = 100;

export function entryAsJson(entry: LogEntry): string {
  return `${JSON.stringify(entry)}\n`;
}

export function summarizeEntry({ programs, reasons }: LogEntry): string {
  const ids = reasons.length > 0 ? `[${[...new Set(reasons.map((reason) => reason.id))].join(', ')}] ` : '';
  return ids + (programs.join('; ') || '(no program of its own)');
}

export function showEntryLine(entry: LogEntry, paint: Paint): string {
  const { id, time, source, decision } = entry;
  const columns = [
    paint('dim', printable(id)),
    localTime(time),
    paint(DECISION_COLOURS[decision], decision.padEnd(8)),
    printable(source).padEnd(8),
    truncate(printable(summarizeEntry(entry)), MAX_SUMMARY),
  ];
  return `${columns.join('  ')}\n`;
}

export function showEntry(entry: LogEntry, paint: Paint): string {
  const { id, time, source, stage, decision, blocked, cwd, programs, reasons, waived = [] } = entry;
  const outcome = stage === 'exec' ? 'an exec was refused' : blocked ? 'blocked' : 'not blocked';
  const field = (label: string, values: readonly string[]): string[] =>
    values.map((value, index) => `  ${(index === 0 ? label : '').padEnd(11)}${printable(value)}`);
  const lines = [
    `${paint('bold', printable(id))}  ${paint(DECISION_COLOURS[decision], decision)} (${outcome})`,
    ...field('when', [localTime(time)]),
    ...field('source', [source]),
    ...field('directory', [cwd]),
    ...field('programs', programs),
    ...field('set aside', waived),
    ...reasons.flatMap((each) => {
      const { reason, instead } = explainReason(each.id);
      return [
        '',
        `  ${paint('bold', printable(each.id))}: ${printable(each.decision)}`,
        `    ${printable(each.program ?? 'the command')} ${reason}`,
        `    instead: ${instead}`,
      ];
    }),
  ];
  return `${lines.join('\n')}\n`;
}

/** `2027-01-02 15:04:05`, in the machine's time zone. */
export function localTime(time: number): string {
  const shifted = new Date(time - new Date(time).getTimezoneOffset() * 60_000);
  return shifted.toISOString().slice(0, 19).replace('T', ' ');
}
