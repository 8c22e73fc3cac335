import type { Report } from './model.ts';
import { plural, refusalLines } from './phrases.ts';

/** GitHub shows no more errors than this from one step. */
const MAX_ANNOTATIONS = 10;
const MAX_LINE = 400;

/** GitHub Actions workflow commands, one for each refusal. */
export function annotationLines({ refusals }: Report): string[] {
  const shown = refusals.length > MAX_ANNOTATIONS ? refusals.slice(0, MAX_ANNOTATIONS - 1) : refusals;
  const messages = shown.map((refusal) => refusalLines(refusal, MAX_LINE).join('\n'));
  const left = refusals.length - shown.length;
  if (left > 0) messages.push(`${plural(left, 'more refusal')}; guard report lists them all`);
  return messages.map((message) => `::error title=guard::${message.replace(/[%\n]/g, encodeURIComponent)}`);
}
