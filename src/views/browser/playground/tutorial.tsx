import type { VNode } from 'preact';
import { LESSONS, type Lesson } from './lessons.ts';

export function Tutorial({ step, onStep }: { step: number; onStep(step: number | undefined): void }): VNode {
  const { layer, text, usage } = LESSONS[step] as Lesson;
  const isLast = step === LESSONS.length - 1;
  return (
    <section class="callout stack" data-tone="delegate" aria-label="Tutorial">
      <div class="cluster">
        <h2>{layer}</h2>
        <span class="muted small">
          {step + 1} of {LESSONS.length}
        </span>
        <button type="button" class="push" disabled={step === 0} onClick={(): void => onStep(step - 1)}>
          Back
        </button>
        <button type="button" onClick={(): void => onStep(isLast ? undefined : step + 1)}>
          {isLast ? 'Finish' : 'Next'}
        </button>
      </div>
      <p aria-live="polite">{text}</p>
      <code class="muted">{usage}</code>
    </section>
  );
}
