import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { printable } from '../../../host/terminal-text.ts';
import { loadReport } from '../../report/load.ts';
import type { Report } from '../../report/model.ts';
import { checkSize } from '../../report/read.ts';
import { ReportView } from '../report/report-view.tsx';

export function ReportOpener({ file, onFile }: { file?: File; onFile(file: File | undefined): void }): VNode {
  const [opened, setOpened] = useState<{ file: File; result: Report | string } | undefined>(undefined);
  const target = useRef<HTMLLabelElement>(null);
  useEffect(() => {
    if (!file) return;
    let isCurrent = true;
    read(file).then((result) => isCurrent && setOpened({ file, result }));
    return (): void => {
      isCurrent = false;
    };
  }, [file]);
  useEffect(() => {
    if (opened) target.current?.scrollIntoView();
  }, [opened]);

  const result = opened?.file === file ? opened?.result : undefined;
  return (
    <>
      <label class="drop" ref={target}>
        <span>
          Drop a file from <code>guard run --report</code> anywhere on this page, or choose one. It stays in your
          browser.
        </span>
        <input type="file" onChange={({ currentTarget }): void => onFile(currentTarget.files?.[0])} />
      </label>
      {typeof result === 'string' && (
        <p class="callout" data-tone="deny" role="alert">
          {result}
        </p>
      )}
      {typeof result === 'object' && <ReportView report={result} />}
    </>
  );
}

async function read(file: File): Promise<Report | string> {
  try {
    checkSize(file.size);
    return loadReport(new Uint8Array(await file.arrayBuffer()));
  } catch (error) {
    return printable(`Cannot read ${file.name}: ${(error as Error).message}.`);
  }
}
