import { type ReactElement, useState } from 'react';
import { type BuiltInGuardStatus, listBuiltInGuards } from '../../host/controls/built-in-guards.ts';
import { applySwitches, type Switch } from '../../host/controls/switches.ts';
import { readBundle } from '../../host/custom-guards/bundle.ts';
import { type CustomGuardStatus, listCustomGuards } from '../../host/custom-guards/discover.ts';
import { loadPolicy } from '../../host/policy/load.ts';
import { attempt } from '../../host/regular-file.ts';
import type { GuardLevel } from '../../policy/policy.ts';
import type { Caller } from '../command.ts';
import { showBuiltInGuard, showCustomGuard, summaryOf } from '../guard-listing.ts';
import { useKeys } from './keys.ts';
import { List, type Row, useCursor } from './list.tsx';
import { useLoaded } from './loaded.ts';
import type { Dialog, ScreenProps } from './screen.ts';
import { Hints, Line, UNPAINTED } from './text.tsx';

type Entry = BuiltInGuardStatus | CustomGuardStatus;

const NEXT_LEVEL: Readonly<Record<GuardLevel, GuardLevel>> = { off: 'deny', deny: 'ask', ask: 'off' };

export function GuardsScreen({ caller, isActive, rows, revision, open, perform }: ScreenProps): ReactElement {
  const { items, problem } = useLoaded(() => loadEntries(caller), revision);
  const [staged, setStaged] = useState<ReadonlyMap<string, Switch>>(new Map());
  const cursor = useCursor(items.length, rows - 2, isActive);
  const entry = items[cursor];

  const stage = (target: Entry, level: GuardLevel, hash?: string): void => {
    const next = new Map(staged);
    const address = 'id' in target ? { name: target.id } : { name: target.name, root: target.root };
    if (level === levelInForce(target)) next.delete(keyOf(target));
    else next.set(keyOf(target), { ...address, level, hash });
    setStaged(next);
  };
  const cycle = (target: Entry): void => {
    const earlier = staged.get(keyOf(target));
    const from = earlier?.level ?? levelInForce(target);
    const level = NEXT_LEVEL[from ?? 'off'];
    if ('id' in target || (from ?? 'off') !== 'off')
      stage(target, level, 'id' in target ? undefined : (earlier?.hash ?? target.hash));
    else open(review(target, (hash) => stage(target, level, hash)));
  };
  const apply = async (): Promise<string> => {
    const files = await applySwitches(caller.env, [...staged.values()]);
    setStaged(new Map());
    return `Applied ${staged.size} in ${files.join(', ')}`;
  };

  useKeys((input, key) => {
    if (input === ' ' && entry) cycle(entry);
    else if (input === 'v' && entry)
      open('id' in entry ? { title: 'Built-in guard', text: showBuiltInGuard(entry, UNPAINTED) } : review(entry));
    else if (input === 'u') setStaged(new Map());
    else if (key.return && staged.size > 0) perform(apply);
  }, isActive);

  const pending = staged.size > 0 ? [`enter apply ${staged.size} staged`, 'u unstage'] : [];
  return (
    <>
      <List
        items={items.map((each) => rowOf(each, staged.get(keyOf(each))))}
        cursor={cursor}
        height={rows - 2}
        whenEmpty={problem ?? ''}
      />
      <Line
        text={entry ? ('id' in entry ? `Stops a command that ${entry.reason}.` : entry.directory) : ''}
        color="cyan"
      />
      <Hints keys={['↑↓ move', 'space change level', 'v view', ...pending]} />
    </>
  );
}

async function loadEntries({ cwd, env }: Caller): Promise<Entry[]> {
  return [...(await listCustomGuards(env, cwd)), ...listBuiltInGuards(await loadPolicy({ cwd, env }))];
}

function keyOf(entry: Entry): string {
  return 'id' in entry ? entry.id : entry.directory;
}

/** A bundle that has changed is at no level until it is reviewed again, or turned off. */
function levelInForce(entry: Entry): GuardLevel | undefined {
  return 'state' in entry && entry.state === 'changed' ? undefined : entry.level;
}

function rowOf(entry: Entry, change: Switch | undefined): Row {
  const [name, about] = 'id' in entry ? [entry.id, entry.reason] : [entry.name, summaryOf(entry)];
  const level = change ? `${entry.level} → ${change.level}` : entry.level;
  return {
    text: `${name.padEnd(30)} ${level.padEnd(11)} ${about}`,
    color: change ? 'yellow' : entry.level === 'off' ? 'gray' : undefined,
  };
}

/** The hash that is pinned is that of the very bytes shown. */
function review(guard: CustomGuardStatus, enable?: (hash: string) => void): Dialog {
  const bundle = attempt(() => readBundle(guard.directory));
  const confirm = bundle && enable && { label: 'stage it with this hash', accept: (): void => enable(bundle.hash) };
  return { title: 'Custom guard', text: showCustomGuard(guard, bundle, UNPAINTED), confirm };
}
