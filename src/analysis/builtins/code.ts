import { concat, isKnown, joinWords, unknownWord } from '../../programs/word.ts';
import { addCodeFlows } from '../launch/flows.ts';
import { applyEvaluatedIdiom } from '../launch/idioms.ts';
import { sourceFile } from '../launch/source.ts';
import { afterwards, either, type Outcome, success } from '../state/outcome.ts';
import { walkCode } from '../walk/code.ts';
import { inSubshell } from '../walk/subshells.ts';
import { setTrap } from '../walk/traps.ts';
import { expandRawText } from '../words/expand.ts';
import { asOneWord } from '../words/segments.ts';
import { type Builtins, type BuiltinUse, FLAGGED, print, RAW } from './builtin.ts';

/** Builtins that take code. */
export const CODE_BUILTINS: Builtins = {
  eval: { ...RAW, run: evaluate },
  '.': { ...FLAGGED, operands: 'read text...', run: source },
  source: { ...FLAGGED, bashOnly: true, operands: 'read text...', run: source },
  trap: { ...FLAGGED, options: '-l, -p', run: trap },
  compgen: { bashOnly: true, options: '-o=, -A=, -G=, -W=, -F=, -C=, -X=, -P=, -S=', run: compgen },
  fc: {
    run({ shell }): Outcome {
      shell.report('dynamic-code', 'fc runs commands from the history');
      return either(shell.state);
    },
  },
};

function evaluate({ shell, args, draft }: BuiltinUse): Outcome {
  const code = joinWords((args[0] === '--' && !shell.isDash ? args.slice(1) : args).map(asOneWord), ' ');
  addCodeFlows(shell, draft, { in: 'word', word: code });
  if (applyEvaluatedIdiom(shell, code)) return either(shell.state);
  const { aliasChain } = shell;
  shell.aliasChain = [];
  const outcome = shell.at({ via: [...shell.site.via, 'eval'] }, () => walkCode(shell, code, 'the code given to eval'));
  shell.aliasChain = aliasChain;
  return outcome;
}

function source({ shell, call, draft }: BuiltinUse): Outcome {
  const [path, ...args] = call.operands;
  if (path === undefined) return either(shell.state);
  addCodeFlows(shell, draft, { in: 'file', path });
  return shell.at({ via: [...shell.site.via, 'source'] }, () =>
    sourceFile(shell, path, args.length > 0 && !shell.isDash ? args : undefined),
  );
}

function trap(use: BuiltinUse): Outcome {
  const { shell, call, draft } = use;
  const [code, ...signals] = call.operands;
  if (code === undefined || call.options.length > 0) {
    print(use, unknownWord('program'));
    return either(shell.state);
  }
  const resets = code === '-' || signals.length === 0 || (isKnown(code) && /^\d+$/.test(code));
  if (!resets) addCodeFlows(shell, draft, { in: 'word', word: code });
  for (const signal of resets ? call.operands.filter((operand) => operand !== '-') : signals) {
    setTrap(shell, isKnown(signal) ? signal : 'ANY', resets ? undefined : asOneWord(code));
  }
  // It is not counted as a command that can fail, so that it does not set off the trap it has just set.
  return success(shell.state);
}

function compgen(use: BuiltinUse): Outcome {
  const { shell, call } = use;
  for (const list of call.values('-W')) {
    if (isKnown(list)) expandRawText(shell, list);
    else shell.report('dynamic-code', 'the word list of compgen is not known, and Bash expands it');
  }
  const withArguments = ' "$_" "$_" "$_"';
  for (const code of call.values('-C')) inSubshell(shell, (child) => walkCode(child, concat(code, withArguments)));
  for (const name of call.values('-F')) shell.state = afterwards(walkCode(shell, concat(name, withArguments)));
  print(use, unknownWord('program'));
  return either(shell.state);
}
