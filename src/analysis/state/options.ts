import type { Shell } from '../shell.ts';
import { alternativesOf, plainSlot, type Slot } from './state.ts';

/** The `set -o` and `shopt` options that change what a script runs. */
export const SHELL_OPTIONS = [
  'allexport',
  'braceexpand',
  'cdable_vars',
  'dotglob',
  'execfail',
  'expand_aliases',
  'globstar',
  'keyword',
  'lastpipe',
  'nocaseglob',
  'nocasematch',
  'noclobber',
  'noglob',
  'nullglob',
  'physical',
  'posix',
  'xpg_echo',
  'xtrace',
] as const;

/** `unsettled` is the analysis's own: unknown code has run, and may have set any variable. */
export type ShellOption = (typeof SHELL_OPTIONS)[number] | 'unsettled';

const OPTION: Slot<boolean> = plainSlot();

const LETTERS: Readonly<Record<string, ShellOption>> = {
  a: 'allexport',
  B: 'braceexpand',
  C: 'noclobber',
  f: 'noglob',
  k: 'keyword',
  P: 'physical',
  x: 'xtrace',
};

export function isOn(shell: Shell, option: ShellOption): boolean {
  return shell.get(OPTION, option) ?? (option === 'braceexpand' && !shell.isDash);
}

/** Like `isOn`, for use outside `explore`. */
export function mayBeOn(shell: Shell, option: ShellOption): boolean {
  return alternativesOf(shell.state, OPTION, option).includes(true);
}

/** Takes a long name or one of `set`'s letters, and ignores options that change nothing here. */
export function setOption(shell: Shell, name: string, on: boolean): void {
  const option = name.length === 1 ? LETTERS[name] : name;
  if (option === 'unsettled' || SHELL_OPTIONS.some((known) => known === option)) shell.set(OPTION, option ?? '', on);
}

/** Code that could not be read has run in this shell. */
export function unsettle(shell: Shell): void {
  setOption(shell, 'unsettled', true);
}

export function isPosix(shell: Shell): boolean {
  return shell.isDash || isOn(shell, 'posix');
}
