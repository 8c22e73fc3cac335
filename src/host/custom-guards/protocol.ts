import type { Invocation } from '../../analysis/types.ts';
import { isKnown, showWord } from '../../programs/word.ts';
import { isText, parseObject } from '../store/stored-file.ts';

const MAX_TEXT = 500;

export interface Answer {
  readonly decision: 'block' | 'abstain';
  readonly reason?: string;
  readonly instead?: string;
  /** The index of the invocation to blame. Without it, all are. */
  readonly invocation?: number;
}

/** What a custom guard reads on its standard input. */
export function requestFor(invocations: readonly Invocation[], project: string): string {
  return `${JSON.stringify({ version: 1, project, invocations: invocations.map(describe) })}\n`;
}

/** Throws unless it is an answer about `count` invocations. */
export function parseAnswer(text: string, count: number): Answer {
  const { decision, reason, instead, invocation } = parseObject(text);
  if (decision === 'abstain') return { decision };
  if (decision !== 'block') throw new Error('printed no JSON object whose "decision" is "block" or "abstain"');
  const isIndex = typeof invocation === 'number' && Number.isInteger(invocation) && invocation >= 0;
  const clip = (value: unknown): string | undefined => (isText(value) && value ? value.slice(0, MAX_TEXT) : undefined);
  const blamed = isIndex && invocation < count ? invocation : undefined;
  return { decision, reason: clip(reason), instead: clip(instead), invocation: blamed };
}

function describe(invocation: Invocation): object {
  const { program, argv, subcommands, options, operands, cwd, effects, reads, writes, remote } = invocation;
  return {
    program,
    argv: argv.map(showWord),
    known: argv.every(isKnown),
    subcommands,
    options: options.map(({ name, value }) => ({ name, value: value && showWord(value) })),
    operands: operands.map(showWord),
    cwd: showWord(cwd),
    effects,
    reads: reads.map(showWord),
    writes: writes.map(showWord),
    remote,
  };
}
