import type { VNode } from 'preact';
import type { Prediction, Report } from '../../report/model.ts';
import { plural } from '../../report/phrases.ts';
import { Badge, More } from '../parts.tsx';
import { VirtualList } from './virtual-list.tsx';

const MAX_HOLES = 10;

interface Props {
  readonly report: Report;
  /** The one whose execs the tree is narrowed to. */
  readonly selected?: number;
  /** The one that the selected exec fitted. */
  readonly linked?: number;
  onSelect(index: number | undefined): void;
}

export function Predictions({ report: { prediction, holes }, selected, linked, onSelect }: Props): VNode | null {
  if (prediction.length + holes.length === 0) return null;
  return (
    <section class="card ruled">
      <div class="cluster padded">
        <h3 class="label">Predicted</h3>
        <span class="muted small">{plural(prediction.length, 'program')}</span>
        <button type="button" class="push" disabled={selected === undefined} onClick={(): void => onSelect(undefined)}>
          Clear
        </button>
      </div>
      <VirtualList
        kind="listbox"
        label="Predicted programs; choose one to see its execs"
        count={prediction.length}
        selected={selected ?? -1}
        onSelect={onSelect}
        row={(index, attributes): VNode => {
          const { command, scope, origin, count } = prediction[index] as Prediction;
          return (
            <div {...attributes} data-linked={index === linked} title={origin ? `${command} (in ${origin})` : command}>
              <code class="words">{command}</code>
              {scope === 'open' && <Badge tone="open" />}
              <span class="figure">{count > 0 ? `×${count}` : 'not seen'}</span>
            </div>
          );
        }}
      />
      {holes.slice(0, MAX_HOLES).map((hole) => (
        <p key={hole} class="padded muted small">
          <Badge tone="unpredicted" text="hole" /> {hole}
        </p>
      ))}
      <More count={holes.length - MAX_HOLES} noun="hole" padded />
    </section>
  );
}
