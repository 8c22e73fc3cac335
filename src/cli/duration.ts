import { UsageError } from './command.ts';

const MILLISECONDS: Readonly<Record<string, number>> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };

/** `500ms`, `1.5s`, `10m`, `2h` or `1d` in milliseconds. A bare number is seconds, as it is to timeout(1). */
export function readDuration(option: string, text: string): number {
  const [, amount, unit = 's'] = /^(\d{1,9}(?:\.\d+)?|\.\d+)(ms|s|m|h|d)?$/.exec(text) ?? [];
  const duration = Number(amount) * (MILLISECONDS[unit] ?? 0);
  if (!(duration > 0)) throw new UsageError(`${option} must be a positive duration such as 30s or 5m, not '${text}'`);
  return duration;
}
