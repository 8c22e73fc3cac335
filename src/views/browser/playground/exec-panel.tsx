import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { printable } from '../../../host/terminal-text.ts';
import type { Policy } from '../../../policy/policy.ts';
import { Badge, Facts } from '../parts.tsx';
import type { Draft } from './draft.ts';
import { tryExec } from './try-exec.ts';

export function ExecPanel({
  draft: { command, exec },
  policy,
  onChange,
}: {
  draft: Draft;
  policy?: Policy;
  onChange(change: Partial<Draft>): void;
}): VNode {
  const verdict = useMemo(
    () => (policy && exec.trim() ? tryExec(command, policy, exec) : undefined),
    [command, policy, exec],
  );
  return (
    <section class="card padded stack" aria-label="Enforcement">
      <h2 class="label">Enforcement</h2>
      <label class="stack small">
        Suppose the command’s shell really tried to start this:
        <input
          class="code"
          placeholder="cat /etc/passwd"
          spellcheck={false}
          autocapitalize="off"
          value={exec}
          onInput={({ currentTarget }): void => onChange({ exec: currentTarget.value })}
        />
      </label>
      <div class="small" role="status">
        {typeof verdict !== 'object' ? (
          <p class="muted">{verdict ?? 'The code that judges real execs will answer.'}</p>
        ) : verdict.refusal ? (
          <div class="stack">
            <p>
              <Badge tone="refused" /> The exec fails with EPERM.
            </p>
            <Facts of={{ Why: printable(verdict.refusal.why), Instead: printable(verdict.refusal.instead) }} />
          </div>
        ) : (
          <p>
            <Badge tone={verdict.status} /> It runs.
          </p>
        )}
      </div>
    </section>
  );
}
