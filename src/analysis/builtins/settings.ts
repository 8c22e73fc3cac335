import { isKnown, leadingText, unknownWord, type Word } from '../../programs/word.ts';
import { setOption } from '../state/options.ts';
import { either, failure, type Outcome, success } from '../state/outcome.ts';
import { ownVariable } from '../state/read-variable.ts';
import { blurred, isSeveral, VARIABLE } from '../state/variable.ts';
import { type Builtins, type BuiltinUse, dumpEnvironment, FLAGGED, print, RAW } from './builtin.ts';

export const SETTING_BUILTINS: Builtins = {
  set: { ...RAW, run: set },
  shift: { ...RAW, run: shift },
  shopt: {
    ...FLAGGED,
    bashOnly: true,
    options: '-s, -u, -o, -p, -q',
    run(use): Outcome {
      const { shell, call } = use;
      if (!call.has('-s', '-u')) print(use, unknownWord('program'));
      else for (const name of call.operands) setNamedOption(use, name, call.has('-s'));
      return either(shell.state);
    },
  },
};

function setNamedOption({ shell }: BuiltinUse, name: Word, on: boolean): void {
  if (isKnown(name)) setOption(shell, name, on);
  else shell.report('dynamic-code', 'a shell option is not known, and may change how the rest is read');
}

function set(use: BuiltinUse): Outcome {
  const { shell, args } = use;
  const setPositional = (items: readonly (Word | undefined)[]): void => shell.set(VARIABLE, '@', { items, flags: '' });
  if (args.length === 0) dumpEnvironment(use);
  if (args.length === 0 || /^[-+]o$/.test(leadingText(args.at(-1) ?? '')))
    print(use, unknownWord('program', [use.draft.id]));
  for (let at = 0; at < args.length; at++) {
    const word = args[at] ?? '';
    if (word === '--' || word === '-') {
      if (word === '--' || at + 1 < args.length) setPositional(args.slice(at + 1));
      break;
    }
    if (!isKnown(word) || !/^[-+]/.test(word)) {
      const mayBeOptions = !isKnown(word) && /^([-+]|$)/.test(leadingText(word));
      setPositional(mayBeOptions ? blurred(ownVariable(shell, '@'), args).items : args.slice(at));
      break;
    }
    for (const letter of word.slice(1))
      setNamedOption(use, letter === 'o' ? (args[++at] ?? '') : letter, word.startsWith('-'));
  }
  return either(shell.state);
}

function shift({ shell, args: [count = '1', extra] }: BuiltinUse): Outcome {
  const positional = ownVariable(shell, '@');
  const isSure = isKnown(count) && /^\d+$/.test(count) && extra === undefined;
  if (!isSure || positional.items.slice(0, Number(count)).some(isSeveral)) {
    shell.set(VARIABLE, '@', blurred(positional));
    return either(shell.state);
  }
  if (Number(count) > positional.items.length) return failure(shell.state);
  shell.set(VARIABLE, '@', { items: positional.items.slice(Number(count)), flags: '' });
  return success(shell.state);
}
