import type { ReactElement } from 'react';
import { install, uninstall } from '../../agents/wiring/install.ts';
import { targetOf, type WiringStatus, wiringStatuses } from '../../agents/wiring/status.ts';
import type { Caller } from '../command.ts';
import { detailsOf } from '../hook-wiring.ts';
import { useKeys } from './keys.ts';
import { List, type Row, useCursor } from './list.tsx';
import { useLoaded } from './loaded.ts';
import type { ScreenProps } from './screen.ts';
import { Hints, Line } from './text.tsx';

const COLOURS = {
  current: 'green',
  'not configured': undefined,
  'reinstall required': 'yellow',
  unreadable: 'red',
} as const;

export function RuntimesScreen({ caller, isActive, rows, revision, open, perform }: ScreenProps): ReactElement {
  const { items, problem } = useLoaded(() => wiringStatuses(caller), revision, isActive);
  const cursor = useCursor(items.length, rows - 2, isActive);
  const status = items[cursor];

  useKeys((input, key) => {
    if (!status) return;
    const name = `${status.runtime} (${status.scope})`;
    if (input === 'i') perform(() => refresh(status, caller));
    else if (input === 'v' || key.return)
      open({ title: `${name}: ${status.state}`, text: detailsOf(status).join('\n') });
    else if (input === 'x' && status.files.length > 0) {
      const confirm = { label: 'remove', accept: (): void => perform(() => remove(status, caller)) };
      open({ title: `Remove guard from ${name}?`, text: status.files.join('\n'), confirm });
    }
  }, isActive);

  return (
    <>
      <List items={items.map(rowOf)} cursor={cursor} height={rows - 2} whenEmpty={problem ?? ''} />
      <Line text={(status && detailsOf(status)[0]) ?? ''} color="cyan" />
      <Hints keys={['↑↓ move', 'i install or refresh', 'x remove', 'v view']} />
    </>
  );
}

function rowOf({ runtime, scope, state, supervised, sandboxed, approves }: WiringStatus): Row {
  const extras = [supervised && 'supervised', sandboxed && 'sandboxed', approves && 'approves']
    .filter(Boolean)
    .join(', ');
  return { text: `${runtime.padEnd(13)}${scope.padEnd(9)}${state.padEnd(20)}${extras}`, color: COLOURS[state] };
}

/** Wiring that is there keeps its options; new wiring gets those of a plain `guard hook RUNTIME install`. */
async function refresh(
  { runtime, scope, files, approves, supervised, sandboxed }: WiringStatus,
  caller: Caller,
): Promise<string> {
  const target = await targetOf(runtime, scope === 'project', caller);
  const supervise = files.length > 0 ? supervised : target.adapter.supervision.by === 'shell';
  const changed = await install(target, { approve: approves, supervise, sandbox: sandboxed });
  return changed.length > 0 ? `Installed in ${changed.join(', ')}` : `${runtime} is already current.`;
}

async function remove({ runtime, scope }: WiringStatus, caller: Caller): Promise<string> {
  return `Removed from ${(await uninstall(await targetOf(runtime, scope === 'project', caller))).join(', ')}`;
}
