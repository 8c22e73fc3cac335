import type { ComponentChildren, VNode } from 'preact';
import type { Execution, Report } from '../../report/model.ts';
import { showDuration, standingOf } from '../../report/phrases.ts';
import { Badge, Facts } from '../parts.tsx';

const MEANINGS = {
  predicted: 'The analysis predicted it, or it is a helper of a predicted program.',
  open: 'An open program started it, so the policy alone judged it.',
  unpredicted: 'The analysis did not predict it.',
  denied: 'The policy stops it.',
};

export function ExecDetails({
  report,
  exec,
  children,
}: {
  report: Report;
  exec: Execution;
  children: ComponentChildren;
}): VNode {
  const { command, path, cwd, pid, status, refusal, start, end, outcome } = exec;
  const predicted = report.prediction[exec.prediction ?? -1];
  const took = end === undefined ? '' : `, for ${showDuration(end - start)}`;
  return (
    <section class="padded stack" aria-label="Selected exec">
      <p class="cluster small">
        <Badge tone={standingOf(exec)} /> {MEANINGS[status]} {children}
      </p>
      <Facts
        of={{
          Command: <pre class="source">{command}</pre>,
          'Predicted as': predicted && <code>{predicted.command}</code>,
          'Named in': predicted?.origin,
          Why: refusal && `${refusal.why} [${refusal.id}]`,
          Instead: refusal?.instead,
          File: <code>{path}</code>,
          Directory: <code>{cwd}</code>,
          Process: outcome ? `${pid}, ${outcome}` : `${pid}`,
          Time: report.duration > 0 ? `at ${showDuration(start)}${took}` : undefined,
        }}
      />
    </section>
  );
}
