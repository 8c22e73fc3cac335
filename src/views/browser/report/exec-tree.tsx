import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { truncate } from '../../../host/terminal-text.ts';
import type { Execution, Report } from '../../report/model.ts';
import { showDuration, standingOf } from '../../report/phrases.ts';
import { visibleRows } from '../../report/rows.ts';
import { Badge } from '../parts.tsx';
import { ExecDetails } from './exec-details.tsx';
import { type RowAttributes, VirtualList } from './virtual-list.tsx';

const MAX_INDENT = 12;
const MAX_COMMAND = 300;

interface Props {
  readonly report: Report;
  readonly matches?: ReadonlySet<number>;
  readonly folded: ReadonlySet<number>;
  readonly selected?: number;
  onFold(folded: ReadonlySet<number>): void;
  onSelect(exec: number): void;
}

/** The tree, with each exec's place in time beside it. */
export function ExecTree({ report, matches, folded, selected = -1, onFold, onSelect }: Props): VNode {
  const { execs, duration } = report;
  const [zoomed, setZoomed] = useState<Execution | undefined>(undefined);
  const rows = useMemo(() => visibleRows(execs, matches, folded), [execs, matches, folded]);
  const position = useMemo(() => rows.indexOf(selected), [rows, selected]);
  const [from, to] = [zoomed?.start ?? 0, zoomed?.end ?? duration];
  const percent = (time: number): number => 100 * Math.max(0, Math.min(1, (time - from) / (to - from || 1)));
  const chosen = execs[selected];

  const toggle = (index: number): void => {
    const next = new Set(folded);
    if (!next.delete(index)) next.add(index);
    onFold(next);
  };
  const onKey = (key: string): void => {
    if (!chosen) return;
    const isOpen = chosen.descendants > 0 && !folded.has(selected);
    if (key === 'ArrowLeft' ? isOpen : key === 'ArrowRight' && folded.has(selected)) toggle(selected);
    else if (key === 'ArrowLeft') onSelect(chosen.parent ?? selected);
    else if (key === 'ArrowRight' && isOpen) onSelect(rows[position + 1] ?? selected);
  };

  const row = (at: number, attributes: RowAttributes): VNode => {
    const index = rows[at] as number;
    const exec = execs[index] as Execution;
    const { command, depth, descendants, start, end, refusal } = exec;
    const standing = standingOf(exec);
    const isFolded = folded.has(index);
    const stop = refusal ? start : (end ?? duration);
    const item = { ...attributes, 'aria-level': depth + 1, 'aria-expanded': descendants > 0 ? !isFolded : undefined };
    return (
      <div {...item} data-tone={standing} data-context={matches?.has(index) === false}>
        <span
          class="fold"
          style={{ marginLeft: `${Math.min(depth, MAX_INDENT)}em` }}
          aria-hidden="true"
          onClick={descendants > 0 ? (): void => toggle(index) : undefined}
        >
          {descendants > 0 && (isFolded ? '▸' : '▾')}
        </span>
        <code class="words">{truncate(command, MAX_COMMAND)}</code>
        {isFolded && <span class="figure">+{descendants}</span>}
        <Badge tone={standing} />
        {duration > 0 && (
          <>
            <span class="figure took">{end !== undefined && showDuration(end - start)}</span>
            <span class="track">
              {stop >= from && start <= to && (
                <span
                  class="bar"
                  data-unfinished={!refusal && end === undefined}
                  style={{ left: `${percent(start)}%`, width: `${percent(stop) - percent(start)}%` }}
                />
              )}
            </span>
          </>
        )}
      </div>
    );
  };

  return (
    <>
      {duration > 0 && rows.length > 0 && (
        <div class="row ruler">
          <span class="words figure">{zoomed ? `Timeline of ${zoomed.program}` : 'Process tree'}</span>
          <span class="track figure">
            <span>{from > 0 ? showDuration(from) : 0}</span>
            <span>{showDuration(to)}</span>
          </span>
        </div>
      )}
      {rows.length === 0 ? (
        <p class="padded muted">{matches ? 'No exec matches.' : 'No program was started.'}</p>
      ) : (
        <VirtualList
          kind="tree"
          label="Execs"
          count={rows.length}
          selected={position}
          onSelect={(at): void => onSelect(rows[at] as number)}
          onKey={onKey}
          row={row}
        />
      )}
      {chosen && (
        <ExecDetails report={report} exec={chosen}>
          {duration > 0 && !chosen.refusal && (
            <button type="button" class="push" onClick={(): void => setZoomed(chosen)} disabled={zoomed === chosen}>
              Zoom timeline to this
            </button>
          )}
          {zoomed && (
            <button type="button" onClick={(): void => setZoomed(undefined)}>
              Whole run
            </button>
          )}
        </ExecDetails>
      )}
    </>
  );
}
