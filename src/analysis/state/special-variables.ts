import { ANY_NUMBER, concat, unknownWord, unknownWords, type Word } from '../../programs/word.ts';
import { scalar, type Variable } from './variable.ts';

export const SOME_NUMBER: Word = unknownWord('variable', [], ANY_NUMBER);
export const SOME_TEXT: Word = unknownWord('variable');

const names = (text: string): ReadonlySet<string> => new Set(text.split(/\s+/));

/** The shell keeps changing these, whatever is assigned to them. */
const COUNTERS = names('? $ ! RANDOM SRANDOM SECONDS EPOCHSECONDS LINENO BASHPID BASH_SUBSHELL PPID UID EUID HISTCMD');
const CHANGING = names(`- _ EPOCHREALTIME FUNCNAME BASH_COMMAND BASH_LINENO BASH_ARGC BASH_ARGV BASH_ALIASES BASH_CMDS
  BASHOPTS SHELLOPTS DIRSTACK GROUPS`);
const NUMBER_LISTS = names('PIPESTATUS BASH_VERSINFO');

/** Set when the shell starts, unless the environment has them. */
const DEFAULTED = names(`BASH BASH_EXECUTION_STRING BASH_LOADABLES_PATH BASH_ARGV0 COMP_WORDBREAKS HOSTNAME HOSTTYPE
  MACHTYPE OSTYPE SHELL TERM COLUMNS LINES PS2`);

export const DEFAULT_PATH = '/usr/local/bin:/usr/local/sbin:/usr/bin:/usr/sbin:/bin:/sbin';

export function volatileVariable(name: string): Variable | undefined {
  if (COUNTERS.has(name)) return scalar(SOME_NUMBER);
  if (NUMBER_LISTS.has(name)) return { items: [SOME_NUMBER, unknownWords('variable')], flags: 'a' };
  return CHANGING.has(name) ? { items: [unknownWords('variable')], flags: '' } : undefined;
}

/** What the shell sets at its start, whatever the environment says. */
export function startingVariable(name: string, isDash: boolean): Variable | undefined {
  switch (name) {
    case 'IFS':
      return scalar(' \t\n');
    case 'OPTIND':
    case 'OPTERR':
      return scalar('1');
    case 'SHLVL':
      return scalar(SOME_NUMBER, 'x');
    case 'BASH_VERSION':
      return isDash ? undefined : scalar(concat(SOME_NUMBER, '.', SOME_TEXT));
    default:
      return undefined;
  }
}

/** What the shell sets at its start if the environment does not. */
export function defaultVariable(name: string): Variable | undefined {
  if (name === 'PS4') return scalar('+ ');
  return DEFAULTED.has(name) || name === 'PATH' ? scalar(SOME_TEXT) : undefined;
}
