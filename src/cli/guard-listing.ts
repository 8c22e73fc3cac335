import type { BuiltInGuardStatus } from '../host/controls/built-in-guards.ts';
import { type Bundle, previewOf } from '../host/custom-guards/bundle.ts';
import type { CustomGuardStatus } from '../host/custom-guards/discover.ts';
import { printable } from '../host/terminal-text.ts';
import type { GuardLevel } from '../policy/policy.ts';
import type { Paint } from './colour.ts';

const COLOURS = { off: 'dim', ask: 'yellow', deny: 'red' } as const;

export function showGuardList(
  builtIn: readonly BuiltInGuardStatus[],
  custom: readonly CustomGuardStatus[],
  paint: Paint,
): string {
  const rows: (readonly [name: string, GuardLevel, note: string])[] = [
    ...builtIn.map(({ id, level, reason }) => [id, level, reason] as const),
    ...custom.map((guard) => [printable(guard.name), guard.level, printable(summaryOf(guard))] as const),
  ];
  const width = Math.max(...rows.map(([name]) => name.length));
  return rows
    .map(([name, level, note]) => `${name.padEnd(width)}  ${paint(COLOURS[level], level.padEnd(4))}  ${note}\n`)
    .join('');
}

export function showBuiltInGuard(guard: BuiltInGuardStatus, paint: Paint): string {
  const { id, level, defaultLevel, reason, instead, stops, spares } = guard;
  return `${paint('bold', id)}: ${paint(COLOURS[level], level)}${level === defaultLevel ? '' : ` (${defaultLevel} by default)`}
Stops a command that ${reason}.
Instead: ${instead}.

Stops:
${indented(stops)}
Spares:
${indented(spares)}`;
}

/** All that a person should see before enabling it. */
export function showCustomGuard(guard: CustomGuardStatus, bundle: Bundle | undefined, paint: Paint): string {
  const { name, level, directory } = guard;
  const files = (bundle?.files ?? []).map(
    (file) =>
      `\n${paint('bold', printable(file.name))}${file.executable ? ' (executable)' : ''}\n${indented(previewOf(file))}`,
  );
  return `${paint('bold', printable(name))}: ${paint(COLOURS[level], level)}
${printable(summaryOf(guard))}
Directory: ${printable(directory)}
${bundle ? `Hash: ${bundle.hash}\n` : ''}${files.join('')}`;
}

export function summaryOf({ root, state, manifest, problem }: CustomGuardStatus): string {
  const about = problem ?? (manifest?.description || `looks at ${manifest?.programs.join(', ')}`);
  return `(custom, ${root ?? 'user'}, ${state}) ${about}`;
}

function indented(lines: readonly string[]): string {
  return lines.map((line) => `  ${printable(line)}\n`).join('');
}
