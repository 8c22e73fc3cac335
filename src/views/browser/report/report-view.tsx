import type { VNode } from 'preact';
import { useMemo, useRef, useState } from 'preact/hooks';
import type { Report } from '../../report/model.ts';
import { countStandings, headline, plural, showOutcome } from '../../report/phrases.ts';
import { type Filter, searcher } from '../../report/rows.ts';
import { Badge } from '../parts.tsx';
import { ExecTree } from './exec-tree.tsx';
import { Predictions } from './predictions.tsx';
import { Refusals } from './refusals.tsx';
import './report.css';

export function ReportView({ report }: { report: Report }): VNode {
  const { execs, refusals, prediction, holes } = report;
  const [filter, setFilter] = useState<Filter>({ query: '' });
  const [selected, setSelected] = useState<number | undefined>(undefined);
  const [folded, setFolded] = useState<ReadonlySet<number>>(new Set());
  const search = useMemo(() => searcher(execs), [execs]);
  const standings = useMemo(() => countStandings(execs), [execs]);
  const matches = useMemo(() => search(filter), [search, filter]);
  const executed = useRef<HTMLElement>(null);

  const narrow = (change: Partial<Filter>): void => {
    setFilter({ ...filter, ...change });
    setFolded(new Set());
  };
  const reveal = (exec: number): void => {
    narrow({ query: '', standing: undefined, prediction: undefined });
    setSelected(exec);
    executed.current?.querySelector<HTMLElement>('[role=tree]')?.focus();
  };

  return (
    <div class="report stack">
      <header class="stack">
        <h2 class="headline" data-tone={refusals.length > 0 ? 'refused' : 'predicted'}>
          {headline(report)}
        </h2>
        {report.command.length > 0 && <pre class="card padded source">{report.command.join('\n')}</pre>}
        <p class="cluster muted small">
          Decision <Badge tone={report.decision} /> {showOutcome(report)}
          {report.cwd && <code class="push">{report.cwd}</code>}
        </p>
        {report.notes.map((note) => (
          <p key={note} class="callout" data-tone="ask">
            {note}
          </p>
        ))}
      </header>
      <Refusals refusals={refusals} onReveal={reveal} />
      <div class={prediction.length + holes.length > 0 ? 'beside' : 'stack'}>
        <Predictions
          report={report}
          selected={filter.prediction}
          linked={execs[selected ?? -1]?.prediction}
          onSelect={(index): void => narrow({ prediction: index })}
        />
        <section class="card ruled" ref={executed}>
          <div class="cluster padded">
            <h3 class="label">Executed</h3>
            <span class="muted small" role="status">
              {matches && `${matches.size.toLocaleString('en')} of `}
              {plural(execs.length, 'exec')}
            </span>
            <input
              type="search"
              class="push"
              aria-label="Search execs"
              placeholder="Search"
              value={filter.query}
              onInput={({ currentTarget }): void => narrow({ query: currentTarget.value })}
            />
            {standings.map(([standing, count]) => (
              <button
                key={standing}
                type="button"
                class="standing"
                data-tone={standing}
                aria-pressed={filter.standing === standing}
                onClick={(): void => narrow({ standing: filter.standing === standing ? undefined : standing })}
              >
                {count.toLocaleString('en')} {standing}
              </button>
            ))}
          </div>
          <ExecTree
            report={report}
            matches={matches}
            folded={folded}
            onFold={setFolded}
            selected={selected}
            onSelect={setSelected}
          />
        </section>
      </div>
    </div>
  );
}
