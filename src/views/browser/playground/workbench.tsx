import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Span } from '../../../analysis/types.ts';
import { check } from '../../../policy/check.ts';
import type { Policy } from '../../../policy/policy.ts';
import { DecisionPanel } from './decision-panel.tsx';
import type { Draft } from './draft.ts';
import { Editor, type Mark } from './editor.tsx';
import { ExecPanel } from './exec-panel.tsx';
import { Invocations } from './invocations.tsx';
import { PolicyPanel } from './policy-panel.tsx';
import { ShareButton } from './share-button.tsx';
import type { Fault } from './use-policy.ts';
import { WORLD } from './world.ts';

const MAX_MARKS = 200;

interface Props {
  readonly draft: Draft;
  readonly policy?: Policy;
  readonly fault?: Fault;
  onChange(change: Partial<Draft>): void;
}

export function Workbench({ draft, policy, fault, onChange }: Props): VNode {
  const { command } = draft;
  const [pointed, setPointed] = useState<Span | undefined>(undefined);
  const [caret, setCaret] = useState<number | undefined>(undefined);
  const result = useMemo(() => check(command, policy, WORLD), [command, policy]);
  const marks = useMemo(
    (): Mark[] => [
      ...(policy ? result.reasons : [])
        .slice(0, MAX_MARKS)
        .map(({ span, decision }) => ({ ...span, className: `objected-${decision}` })),
      ...(pointed ? [{ ...pointed, className: 'pointed' }] : []),
    ],
    [result, policy, pointed],
  );
  const type = (typed: string): void => {
    setPointed(undefined);
    onChange({ command: typed });
  };

  return (
    <div class="workbench">
      <div class="stack">
        <section class="card ruled">
          <div class="cluster padded">
            <h2 class="label">Command</h2>
            <span class="muted small">read in an imaginary git project, and never run</span>
            <ShareButton draft={draft} />
          </div>
          <Editor label="Command" language="shell" value={command} marks={marks} onChange={type} onCaret={setCaret} />
        </section>
        <DecisionPanel ruling={policy && result} isFaulty={fault !== undefined} onPoint={setPointed} />
        <Invocations analysis={result.analysis} caret={caret} onPoint={setPointed} />
      </div>
      <div class="stack">
        <PolicyPanel draft={draft} fault={fault} onChange={onChange} />
        <ExecPanel draft={draft} policy={policy} onChange={onChange} />
      </div>
    </div>
  );
}
