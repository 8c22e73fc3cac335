import type { VNode } from 'preact';
import { printable } from '../../../host/terminal-text.ts';
import { Choice } from './choice.tsx';
import type { Draft } from './draft.ts';
import { Editor } from './editor.tsx';
import type { Fault } from './use-policy.ts';

const FORMATS = { toml: 'TOML', json: 'permission.bash' };

export function PolicyPanel({
  draft,
  fault,
  onChange,
}: {
  draft: Draft;
  fault?: Fault;
  onChange(change: Partial<Draft>): void;
}): VNode {
  const { format } = draft;
  return (
    <section class="card ruled">
      <div class="cluster padded">
        <h2 class="label">Policy</h2>
        <span class="push" />
        <Choice options={FORMATS} chosen={format} onChoose={(chosen): void => onChange({ format: chosen })} />
      </div>
      <Editor
        key={format}
        label="Policy"
        language={format}
        value={draft[format]}
        fault={fault}
        onChange={(text): void => onChange({ [format]: text })}
      />
      {fault && (
        <p class="padded small fault" role="alert">
          Line {fault.line}: {printable(fault.message)}
        </p>
      )}
    </section>
  );
}
