import type { Invocation, ScopeKind } from '../analysis/types.ts';
import { printable, printableArgv, truncate } from '../host/terminal-text.ts';
import { isKnown, showWord, type Word } from '../programs/word.ts';

const MAX_WORD = 60;
const MAX_WORDS = 24;

export const SCOPES: Readonly<Record<ScopeKind, string>> = {
  shell: 'shell: starts only what is listed',
  wrapper: 'wrapper: starts only what is listed',
  inline: 'inline code: starts only what is listed',
  helpers: 'starts only its helpers and what is listed',
  closed: 'closed: starts nothing',
  open: 'open: starts whatever the policy lets it',
};

/** A builtin that touches no file does nothing that guard looks at, and a hole is shown by its finding. */
export function isWorthShowing({ kind, files, effects }: Invocation): boolean {
  return kind === 'program' || kind === 'embedded' || files.length > 0 || (kind !== 'hole' && effects.length > 0);
}

/** The command word, then the arguments, shortened and printable. */
export function showArguments({ argv }: Invocation): [command: string, ...args: string[]] {
  const [command, ...args] = argv.slice(0, MAX_WORDS).map(showArgument);
  return [command || '(redirection)', ...args, ...(argv.length > MAX_WORDS ? ['…'] : [])];
}

function showArgument(word: Word): string {
  return truncate(isKnown(word) ? printableArgv([word]) : printable(showWord(word)), MAX_WORD);
}

/** By label, leaving out those with nothing to say. */
export function detailsOf({ identity, via, helpers, reads, writes, effects }: Invocation): Record<string, string> {
  const details: Record<string, readonly Word[]> = {
    file: identity.file !== undefined && identity.place !== 'system' ? [identity.file] : [],
    via,
    reads,
    writes,
    effects,
    helpers,
  };
  const entries = Object.entries(details).flatMap(([label, words]) => {
    const shown = words.slice(0, MAX_WORDS).map((word) => truncate(printable(showWord(word)), MAX_WORD));
    return words.length > 0 ? [[label, `${shown.join(', ')}${words.length > MAX_WORDS ? ', …' : ''}`]] : [];
  });
  return Object.fromEntries(entries);
}
