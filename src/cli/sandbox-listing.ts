import { attempt } from '../host/regular-file.ts';
import { printable } from '../host/terminal-text.ts';
import type { SandboxPlan, Writable } from '../prediction/sandbox/plan.ts';
import { isWithin } from '../programs/paths.ts';
import { ABI_WITH, landlockAbi } from '../supervisor/confinement.ts';
import type { Paint } from './colour.ts';

const REASONS: Readonly<Record<Writable['why'], string>> = {
  project: 'the project',
  temp: 'temporary files',
  device: 'devices',
  tool: "tools' caches and prefixes",
  predicted: 'predicted',
  allowed: 'as asked',
};

export function showSandbox({ writable, sealed, hidden, tcp }: SandboxPlan, paint: Paint): string {
  const abi = attempt(landlockAbi);
  const row = (label: string, text: string, note?: string): string =>
    `  ${label.padEnd(14)}${printable(text)}${note ? paint('dim', `  (${printable(note)})`) : ''}\n`;
  const isSplit = (tree: string): boolean => [...sealed, ...hidden].some((place) => isWithin(place, tree));
  const split = writable.map(({ path }) => path).filter(isSplit);
  const writableRows = Object.entries(REASONS).flatMap(([reason, note]) => {
    const paths = writable.filter(({ why }) => why === reason).map(({ path }) => path);
    return paths.length > 0 ? [row('writable', paths.join(' '), note)] : [];
  });
  const canForbid = abi === undefined || abi >= ABI_WITH.tcp;
  return [
    `\n${paint('bold', 'Sandbox')} (${abi ? `Landlock ABI ${abi}` : 'no Landlock here, so guard run would exit 125'})\n`,
    ...writableRows,
    ...split.map((path) => row('no new files', path, 'it holds a place that is never writable')),
    row('read-only', 'all else', "guard's state and hook wiring whatever is allowed"),
    ...hidden.map((path) => row('unreadable', path)),
    tcp.isAllowed || canForbid
      ? row('TCP', tcp.isAllowed ? 'on' : 'off', tcp.why)
      : row('TCP', 'on', 'this kernel cannot turn it off'),
  ].join('');
}
