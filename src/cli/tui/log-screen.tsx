import type { Key } from 'ink';
import { type ReactElement, useMemo, useState } from 'react';
import { type LogFilter, passesFilter, readLog } from '../../host/log/read.ts';
import { DECISIONS } from '../../policy/policy.ts';
import { DECISION_COLOURS } from '../colour.ts';
import { localTime, showEntry, summarizeEntry } from '../log-entries.ts';
import { useKeys } from './keys.ts';
import { List, useCursor } from './list.tsx';
import { useLoaded } from './loaded.ts';
import type { ScreenProps } from './screen.ts';
import { Hints, Line, UNPAINTED } from './text.tsx';

/** Counted after the filters, so that a flood of decisions cannot push the blocks out of view. */
const MAX_ROWS = 200;

export function LogScreen({ caller, isActive, rows, revision, open, setTyping }: ScreenProps): ReactElement {
  const { items: all, problem } = useLoaded(() => readLog(caller.env).reverse(), revision, isActive);
  const [filter, setFilter] = useState<LogFilter>({});
  const [isSearching, setSearching] = useState(false);
  const entries = useMemo(() => all.filter((entry) => passesFilter(entry, filter)).slice(0, MAX_ROWS), [all, filter]);
  const cursor = useCursor(entries.length, rows - 2, isActive && !isSearching);
  const entry = entries[cursor];

  const search = (isOn: boolean): void => {
    setSearching(isOn);
    setTyping(isOn);
  };
  const type = (input: string, key: Key): void => {
    if (key.return || key.escape) search(false);
    if (!key.return) setFilter((now) => ({ ...now, text: key.escape ? '' : edited(now.text ?? '', input, key) }));
  };
  useKeys((input, key) => {
    if (isSearching) type(input, key);
    else if (input === '/') search(true);
    else if (input === 'b') setFilter((now) => ({ ...now, blocked: now.blocked ? undefined : true }));
    else if (input === 'd') setFilter((now) => ({ ...now, decision: after(now.decision, DECISIONS) }));
    else if (input === 'r')
      setFilter((now) => ({
        ...now,
        source: after(now.source, [...new Set(all.map(({ source }) => source))].sort()),
      }));
    else if (input === 'c') setFilter({});
    else if ((key.return || input === 'v') && entry)
      open({ title: `guard why ${entry.id}`, text: showEntry(entry, UNPAINTED) });
  }, isActive);

  const { blocked, decision = 'any', source = 'any', text = '' } = filter;
  const shown = `${blocked ? 'Blocks' : 'Decisions'}: ${entries.length}  decision: ${decision}  runtime: ${source}`;
  return (
    <>
      <List
        items={entries.map((each) => ({
          text: `${localTime(each.time).slice(5)}  ${each.decision.padEnd(9)}${each.source.padEnd(9)}${summarizeEntry(each)}`,
          color: each.blocked ? DECISION_COLOURS[each.decision] : undefined,
        }))}
        cursor={cursor}
        height={rows - 2}
        whenEmpty={problem ?? (all.length > 0 ? 'Nothing fits these filters.' : 'Nothing has been logged yet.')}
      />
      <Line text={`${shown}  text: ${text}${isSearching ? '▏' : ''}`} color="cyan" />
      <Hints
        keys={
          isSearching
            ? ['enter keep', 'esc clear']
            : ['↑↓ move', 'v view', 'b blocks', 'd decision', 'r runtime', '/ text', 'c clear']
        }
      />
    </>
  );
}

/** The next choice; after the last comes none. */
function after<Choice>(current: Choice | undefined, choices: readonly Choice[]): Choice | undefined {
  return choices[current === undefined ? 0 : choices.indexOf(current) + 1];
}

function edited(text: string, input: string, key: Key): string {
  return key.backspace || key.delete ? text.slice(0, -1) : text + input;
}
