import { createReadStream } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { statOf } from '../../host/regular-file.ts';
import { annotationLines } from '../../views/report/annotations.ts';
import { htmlLines } from '../../views/report/html.ts';
import { loadReport } from '../../views/report/load.ts';
import { markdownLines } from '../../views/report/markdown.ts';
import type { Report } from '../../views/report/model.ts';
import { perfettoLines } from '../../views/report/perfetto.ts';
import { checkSize } from '../../views/report/read.ts';
import { type Paint, plain, textLines } from '../../views/report/text.ts';
import { readInterleaved } from '../arguments.ts';
import { painterFor } from '../colour.ts';
import { type Caller, inputOf, UsageError } from '../command.ts';
import { builtPage } from '../pages.ts';

export const help = `
Usage: guard report [--format FORMAT] [--output FILE] REPORT

Shows a file that guard run --report wrote, refusals first. REPORT may be - for standard input.

Options:
  --format text      a process tree (the default)
           html      one self-contained page with a timeline, the prediction and search
           markdown  for a CI job's summary
           perfetto  a trace for ui.perfetto.dev
  --output FILE      write to FILE; a name ending .html, .md or .json implies the format

Under GitHub Actions each refusal also becomes an annotation.

Examples:
  guard report run.jsonl
  guard report run.jsonl --output run.html
  guard report run.jsonl --format markdown >>"$GITHUB_STEP_SUMMARY"
`;

const FORMATS = ['text', 'html', 'markdown', 'perfetto'] as const;
type Format = (typeof FORMATS)[number];

const BY_EXTENSION: Readonly<Record<string, Format>> = { '.html': 'html', '.md': 'markdown', '.json': 'perfetto' };
const RENDERERS: Readonly<Record<Format, (report: Report, paint: Paint) => Iterable<string>>> = {
  text: textLines,
  html: (report) => htmlLines(report, builtPage('report')),
  markdown: markdownLines,
  perfetto: perfettoLines,
};
const CHUNK_LENGTH = 65536;

export async function main(args: readonly string[], caller: Caller): Promise<number> {
  const { options, words } = readInterleaved(args, { format: FORMATS, output: 'value' });
  const [file] = words;
  if (file === undefined || words.length > 1) throw new UsageError('give one file that guard run --report wrote');
  const output = options.output && caller.resolve(options.output);
  if (output && isSameFile(output, caller.resolve(file))) throw new UsageError('--output would overwrite the report');
  const format = options.format ?? BY_EXTENSION[extname(output ?? '').toLowerCase()] ?? 'text';

  const report = await readReport(file, caller);
  const chunks = inChunks(RENDERERS[format](report, output ? plain : painterFor(caller)));
  if (output) await writeFile(output, chunks, { mode: 0o600 });
  else for (const chunk of chunks) caller.out(chunk);

  if (caller.env.GITHUB_ACTIONS === 'true') {
    // The runner reads both streams, and a document on stdout must stay clean.
    const stream = output || format === 'text' ? 'out' : 'err';
    for (const line of annotationLines(report)) caller[stream](`${line}\n`);
  }
  return 0;
}

function isSameFile(left: string, right: string): boolean {
  const [a, b] = [statOf(left), statOf(right)];
  return a !== undefined && a.dev === b?.dev && a.ino === b.ino;
}

async function readReport(file: string, caller: Caller): Promise<Report> {
  try {
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of file === '-' ? inputOf(caller) : createReadStream(caller.resolve(file))) {
      size += chunk.length;
      checkSize(size);
      chunks.push(chunk);
    }
    return loadReport(Buffer.concat(chunks), caller.env);
  } catch (cause) {
    throw new Error(`cannot read the report ${file}: ${(cause as Error).message}`, { cause });
  }
}

function* inChunks(lines: Iterable<string>): Generator<string> {
  let chunk = '';
  for (const line of lines) {
    chunk += `${line}\n`;
    if (chunk.length < CHUNK_LENGTH) continue;
    yield chunk;
    chunk = '';
  }
  yield chunk;
}
