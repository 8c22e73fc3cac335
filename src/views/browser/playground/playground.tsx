import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Catalogue } from './catalogue.tsx';
import { Choice } from './choice.tsx';
import { type Draft, fromFragment } from './draft.ts';
import { HowItWorks } from './how-it-works.tsx';
import { LESSONS } from './lessons.ts';
import { ReportOpener } from './report-opener.tsx';
import { SeesThrough } from './sees-through.tsx';
import { Tutorial } from './tutorial.tsx';
import { usePolicy } from './use-policy.ts';
import { Workbench } from './workbench.tsx';

const TOPICS = { disguises: 'What it sees through', guards: 'Guards', stages: 'How it works', report: 'Open a report' };
type Topic = keyof typeof TOPICS;

export function Playground(): VNode {
  const [draft, setDraft] = useState(() => fromFragment(location.hash));
  const [step, setStep] = useState<number | undefined>(undefined);
  const [topic, setTopic] = useState<Topic>('disguises');
  const [file, setFile] = useState<File | undefined>(undefined);
  const { policy, fault } = usePolicy(draft.format, draft[draft.format]);

  useEffect(() => {
    const listening = new AbortController();
    const drag = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      // Captured, so that an editor does not take the file for text to insert.
      event.preventDefault();
      event.stopPropagation();
      if (event.type !== 'drop') return;
      setFile(event.dataTransfer.files[0]);
      setTopic('report');
    };
    const options = { capture: true, signal: listening.signal };
    addEventListener('dragover', drag, options);
    addEventListener('drop', drag, options);
    addEventListener('hashchange', () => setDraft(fromFragment(location.hash)), options);
    return (): void => listening.abort();
  }, []);

  const change = (changes: Partial<Draft>): void => setDraft((current) => ({ ...current, ...changes }));
  const open = (command: string): void => {
    change({ command, exec: '' });
    document.querySelector<HTMLElement>('.shell .cm-content')?.focus();
    scrollTo(0, 0);
  };
  const goTo = (next: number | undefined): void => {
    setStep(next);
    change(LESSONS[next ?? -1]?.draft ?? {});
  };

  return (
    <main class="page stack">
      <header class="cluster masthead">
        <div>
          <h1>
            guard <span class="muted">playground</span>
          </h1>
          <p class="muted">
            Predict what a Bash command will start, decide by policy, refuse the rest. It all happens in this page.
          </p>
        </div>
        <button
          type="button"
          class="push"
          aria-pressed={step !== undefined}
          onClick={(): void => goTo(step === undefined ? 0 : undefined)}
        >
          Tutorial
        </button>
      </header>
      {step !== undefined && <Tutorial step={step} onStep={goTo} />}
      <Workbench draft={draft} policy={policy} fault={fault} onChange={change} />
      <nav class="cluster topics" aria-label="Topics">
        <Choice<Topic> options={TOPICS} chosen={topic} onChoose={setTopic} />
      </nav>
      <section class="stack" aria-label={TOPICS[topic]}>
        {topic === 'disguises' && <SeesThrough policy={policy} onOpen={open} />}
        {topic === 'guards' && <Catalogue policy={policy} onOpen={open} />}
        {topic === 'stages' && <HowItWorks />}
        {topic === 'report' && <ReportOpener file={file} onFile={setFile} />}
      </section>
    </main>
  );
}
