import type { VNode } from 'preact';
import { printable } from '../../../host/terminal-text.ts';
import type { Ruling } from '../../../policy/decide.ts';
import type { Decision } from '../../../policy/policy.ts';
import { Badge, Facts, More } from '../parts.tsx';
import { type OnPoint, Pointer } from './pointer.tsx';

const MAX_REASONS = 20;
const MEANINGS: Readonly<Record<Decision, string>> = {
  allow: 'Shown to be harmless, or allowed by a rule.',
  delegate: 'Nothing objects and nothing vouches: it runs, and an agent’s own rules decide.',
  ask: 'A person should look first.',
  deny: 'The command never starts.',
};

export function DecisionPanel({
  ruling,
  isFaulty,
  onPoint,
}: {
  ruling?: Ruling;
  isFaulty: boolean;
  onPoint: OnPoint;
}): VNode {
  const reasons = ruling?.reasons ?? [];
  return (
    <section class="callout stack" data-tone={ruling?.decision ?? 'plain'} aria-label="Decision">
      <p class="cluster" role="status">
        <strong class="decision">{ruling?.decision ?? 'no decision'}</strong>
        {ruling ? MEANINGS[ruling.decision] : isFaulty && 'Under a faulty policy guard runs nothing.'}
      </p>
      {reasons.slice(0, MAX_REASONS).map(({ id, decision, command, message, instead, origin, span, settledAtExec }) => (
        <div key={`${id} ${span.start} ${command}`}>
          <p class="cluster">
            <Pointer span={span} onPoint={onPoint}>
              <b>{printable(command)}</b>
            </Pointer>
            <Badge tone={decision} text={printable(id)} />
          </p>
          <Facts
            of={{
              Why: printable(message),
              In: origin && printable(origin),
              Instead: printable(instead),
              'At run time': settledAtExec ? 'guard run does not ask: it settles this at the exec' : undefined,
            }}
          />
        </div>
      ))}
      <More count={reasons.length - MAX_REASONS} noun="reason" />
    </section>
  );
}
