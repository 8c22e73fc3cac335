import type { VNode } from 'preact';
import type { Analysis, Finding, Invocation } from '../../../analysis/types.ts';
import { printable } from '../../../host/terminal-text.ts';
import { groupBy } from '../../../programs/groups.ts';
import { detailsOf, isWorthShowing, SCOPES, showArguments } from '../../invocation.ts';
import { Badge, Facts, More } from '../parts.tsx';
import { type OnPoint, Pointer } from './pointer.tsx';

const MAX_ITEMS = 200;

/** What the command would start, each under the process that starts it. */
export function Invocations({
  analysis,
  caret,
  onPoint,
}: {
  analysis: Analysis;
  caret?: number;
  onPoint: OnPoint;
}): VNode {
  const items = [...analysis.invocations.filter(isWorthShowing), ...analysis.findings];
  const shown = items.slice(0, MAX_ITEMS);
  const children = groupBy(shown, ({ parent }) => parent);

  const list = (parent: number | undefined): VNode | undefined =>
    children.has(parent) ? (
      <ul class="invocations">
        {children.get(parent)?.map((item) => (
          <li key={shown.indexOf(item)}>
            <div
              class="invocation"
              aria-current={caret !== undefined && item.span.start <= caret && caret <= item.span.end}
            >
              {'argv' in item ? (
                <Program invocation={item} onPoint={onPoint} />
              ) : (
                <Hole finding={item} onPoint={onPoint} />
              )}
            </div>
            {'argv' in item && list(item.id)}
          </li>
        ))}
      </ul>
    ) : undefined;

  return (
    <section class="card ruled" aria-label="Prediction">
      <div class="cluster padded">
        <h2 class="label">Prediction</h2>
        <span class="muted small">point at a line to see where it comes from</span>
      </div>
      {list(undefined) ?? <p class="padded muted">It starts no program and touches no file.</p>}
      <More count={items.length - MAX_ITEMS} noun="line" padded />
    </section>
  );
}

function Program({ invocation, onPoint }: { invocation: Invocation; onPoint: OnPoint }): VNode {
  const { kind, scope, remote, reach, origin, span, shape, argv } = invocation;
  const [name, ...args] = showArguments(invocation);
  const place = remote ? 'elsewhere' : kind === 'program' ? SCOPES[scope] : kind;
  return (
    <>
      <p class="cluster">
        <Pointer span={span} onPoint={onPoint}>
          <b>{name}</b> {args.join(' ')}
        </Pointer>
        {reach !== 'always' && <Badge tone="plain" text={reach === 'maybe' ? 'maybe' : 'never reached'} />}
        <span class="push">
          <Badge tone={place === SCOPES.open ? 'open' : 'plain'} text={place} />
        </span>
      </p>
      <Facts
        of={{
          shape: argv.length > 1 ? printable(shape) : undefined,
          ...detailsOf(invocation),
          in: origin && printable(origin),
        }}
      />
    </>
  );
}

function Hole({ finding: { kind, message, origin, span }, onPoint }: { finding: Finding; onPoint: OnPoint }): VNode {
  return (
    <p class="cluster">
      <Pointer span={span} onPoint={onPoint}>
        {printable(origin ? `${message} (in ${origin})` : message)}
      </Pointer>
      <span class="push">
        <Badge tone="unpredicted" text={`hole: ${kind}`} />
      </span>
    </p>
  );
}
