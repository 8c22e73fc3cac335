import type { Command } from 'unbash';
import { concat, trailingText, type Word } from '../../programs/word.ts';
import type { Shell } from '../shell.ts';
import { isOn, isPosix } from '../state/options.ts';
import type { Outcome } from '../state/outcome.ts';
import { alternativesOf, type Slot } from '../state/state.ts';
import { wordSlot } from '../state/word-summary.ts';
import { walkCode } from './code.ts';
import { withRedirections } from './redirections.ts';

export const ALIAS: Slot<Word> = wordSlot();

/** Walks a command whose first word is an alias; `undefined` when it is not one. */
export function walkAliased(shell: Shell, node: Command): Outcome | undefined {
  const words = node.name ? [node.name, ...node.args].map(({ text }) => text) : [];
  const used: string[] = [];
  let code: Word = '';
  // An alias that ends in a blank has the next word looked up too.
  while (used.length === 0 || /[ \t]$/.test(trailingText(code))) {
    const name = words[used.length];
    const value = name === undefined ? undefined : findAlias(shell, name);
    if (name === undefined || value === undefined) break;
    used.push(name);
    code = concat(code, value);
  }
  if (used.length === 0) return undefined;

  const assignments = node.prefix.flatMap((item) => (item.type === 'Assignment' ? [`${item.text} `] : []));
  const expanded = concat(assignments.join(''), code, ' ', words.slice(used.length).join(' '));
  const { aliasChain } = shell;
  shell.aliasChain = [...aliasChain, ...used];
  const outcome = withRedirections(shell, node.redirects, () => walkCode(shell, expanded, `the alias ${used[0]}`));
  shell.aliasChain = aliasChain;
  return outcome;
}

function findAlias(shell: Shell, name: string): Word | undefined {
  const values = alternativesOf(shell.lineState, ALIAS, name);
  if (values.every((value) => value === undefined) || shell.aliasChain.includes(name)) return undefined;
  const { state } = shell;
  shell.state = shell.lineState;
  const expands = isOn(shell, 'expand_aliases') || isPosix(shell);
  shell.state = state;
  return expands ? shell.pick(values) : undefined;
}
