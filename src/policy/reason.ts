import type { Invocation, Span } from '../analysis/types.ts';
import { showWord } from '../programs/word.ts';

/** Why a command is denied or needs a person. */
export interface Reason {
  /** The guard's or rule's id, the kind of a finding, or `default`. */
  readonly id: string;
  readonly decision: 'ask' | 'deny';
  /** The offending words, as far as they are known. */
  readonly command: string;
  readonly message: string;
  readonly instead: string;
  readonly span: Span;
  /** The supervisor will see the real values and decide then, so `guard run` need not ask. */
  readonly settledAtExec: boolean;
  /** Its index in the analysis; missing for a finding. */
  readonly invocation?: number;
  /** The script, hook or `package.json` that holds the words. */
  readonly origin?: string;
}

const MAX_SHOWN = 200;

export function shorten(text: string): string {
  return text.length > MAX_SHOWN ? `${text.slice(0, MAX_SHOWN)}…` : text;
}

export function showInvocation({ argv, files }: Invocation): string {
  const redirections = files
    .filter((file) => file.redirect)
    .map(({ access, path }) => `${access === 'read' ? '<' : access === 'edit' ? '>>' : '>'}${showWord(path)}`);
  return shorten([...argv.map(showWord), ...redirections].join(' '));
}
