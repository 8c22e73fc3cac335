import type { Command } from '../command.ts';
import { commands } from '../commands.ts';

/** What may follow one subcommand. */
export interface Vocabulary {
  readonly name: string;
  readonly summary: string;
  readonly options: readonly string[];
  readonly words: readonly string[];
}

/** Read from each command's own help, so that the two cannot disagree. */
export function vocabularies(): Promise<Vocabulary[]> {
  return Promise.all(
    Object.entries(commands).flatMap(([name, { summary, load }]) =>
      summary ? [load().then((command) => ({ name, summary, ...readHelp(command) }))] : [],
    ),
  );
}

function readHelp({ help, words }: Command): Pick<Vocabulary, 'options' | 'words'> {
  const usage = (help.trim().split('\n\n')[0] ?? '').replace(/guard [\w-]+|Usage:/g, '');
  const optionLines = help.match(/^ +--\S+( [a-z|-]+\|[a-z|-]+)?/gm) ?? [];
  const tokens = [usage, ...optionLines].join(' ').match(/(?<![\w-])(--)?[a-z][a-z-]*(?![\w-])/g) ?? [];
  return {
    options: [...new Set([...tokens.filter((token) => token.startsWith('--')), '--help'])],
    words: [...new Set([...tokens.filter((token) => !token.startsWith('--')), ...(words?.() ?? [])])],
  };
}
