import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { RefusalGroup } from '../../report/model.ts';
import { plural } from '../../report/phrases.ts';
import { Badge, Facts } from '../parts.tsx';

const SHOWN_AT_FIRST = 5;
const STEP = 50;

export function Refusals({
  refusals,
  onReveal,
}: {
  refusals: readonly RefusalGroup[];
  onReveal(exec: number): void;
}): VNode | null {
  const [limit, setLimit] = useState(SHOWN_AT_FIRST);
  if (refusals.length === 0) return null;
  return (
    <section class="stack" aria-label="Refusals">
      {refusals.slice(0, limit).map(({ id, command, why, instead, under, exec, count }) => (
        <article key={`${id} ${command}`} class="callout" data-tone="refused">
          <p class="cluster">
            <code class="source">
              <b>{command}</b>
            </code>
            <Badge tone="refused" text={id} />
            {count > 1 && <span class="muted small">{plural(count, 'time')}</span>}
            {exec !== undefined && (
              <button type="button" class="push" onClick={(): void => onReveal(exec)}>
                Show in tree
              </button>
            )}
          </p>
          <Facts of={{ Why: why, Under: under.join(' › '), Instead: instead }} />
        </article>
      ))}
      {refusals.length > limit && (
        <button type="button" onClick={(): void => setLimit(limit + STEP)}>
          Show more ({refusals.length - limit} left)
        </button>
      )}
    </section>
  );
}
