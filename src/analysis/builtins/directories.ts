import { concat, isKnown, leadingText, unknownWord, type Word } from '../../programs/word.ts';
import type { Shell } from '../shell.ts';
import { absolutePath, currentDirectory, DIRECTORY, diskPath } from '../state/directory.ts';
import { contentAt, filesMayHaveChanged } from '../state/files.ts';
import { isOn } from '../state/options.ts';
import { either, type Outcome, success } from '../state/outcome.ts';
import { readScalar } from '../state/read-variable.ts';
import { SOME_TEXT } from '../state/special-variables.ts';
import { killed, withAlternatives } from '../state/state.ts';
import { blurred, isSeveral, UNSET, VARIABLE, type Variable } from '../state/variable.ts';
import { assign } from '../state/write-variable.ts';
import { asElement } from '../words/segments.ts';
import { type Builtins, type BuiltinUse, FLAGGED, print, RAW } from './builtin.ts';

/** The directories that `pushd` saved, newest first, kept under a name that no variable can have. */
const STACK = 'directory stack';

export const DIRECTORY_BUILTINS: Builtins = {
  'cd|chdir': { ...FLAGGED, options: '-L, -P, -e, -@', run: cd },
  pwd: {
    ...FLAGGED,
    options: '-L, -P',
    run(use): Outcome {
      const { shell, call } = use;
      const directory = currentDirectory(shell);
      const shown = call.has('-P') || isOn(shell, 'physical') ? physical(shell, directory) : directory;
      print(use, concat(asShown(shell, shown), '\n'));
      return success(shell.state);
    },
  },
  'pushd|popd': { ...RAW, bashOnly: true, run: rotate },
  dirs: {
    ...FLAGGED,
    bashOnly: true,
    run(use): Outcome {
      if (use.args.includes('-c')) use.shell.set(VARIABLE, STACK, UNSET);
      print(use, unknownWord('program'));
      return either(use.shell.state);
    },
  },
};

function cd(use: BuiltinUse): Outcome {
  const { shell, call } = use;
  const [operand, extra] = call.operands;
  const target =
    operand === undefined ? readScalar(shell, 'HOME') : operand === '-' ? readScalar(shell, 'OLDPWD') : operand;
  if (operand === '-') print(use, concat(target ?? '', '\n'));
  if (target === undefined || (extra !== undefined && isKnown(operand) && isKnown(extra) && !shell.isDash))
    return either(shell.state);
  return changeDirectory(use, target, call.has('-P'));
}

function rotate(use: BuiltinUse): Outcome {
  const { shell, call, args } = use;
  print(use, unknownWord('program'));
  const stack = shell.get(VARIABLE, STACK) ?? UNSET;
  const [top, ...below] = stack.items;
  const [operand] = args[0] === '--' ? args.slice(1) : args;
  const moveTo = (target: Word, items: Variable['items']): Outcome => {
    const { ok, fail } = changeDirectory(use, target, false);
    return { ok: withAlternatives(ok, VARIABLE, STACK, [{ items, flags: '' }]), fail };
  };
  const here = currentDirectory(shell);
  if (operand === undefined ? isSeveral(top) : call.program === 'popd' || /^[-+]/.test(leadingText(operand))) {
    return moveTo(SOME_TEXT, blurred(stack).items);
  }
  if (operand !== undefined) return moveTo(operand, [here, ...stack.items]);
  if (top === undefined) return either(shell.state);
  return moveTo(top, call.program === 'popd' ? below : [here, ...below]);
}

function changeDirectory(use: BuiltinUse, word: Word, isPhysical: boolean): Outcome {
  const { shell } = use;
  const target = isSeveral(word) ? asElement(word) : word;
  const searches =
    !/^(\/|\.\.?(\/|$))/.test(leadingText(target)) &&
    (isKnown(readScalar(shell, 'CDPATH') || undefined) || isOn(shell, 'cdable_vars'));
  if (searches) print(use, unknownWord('program'));
  const logical = searches ? SOME_TEXT : absolutePath(shell, target);
  const directory = isPhysical || isOn(shell, 'physical') ? physical(shell, logical) : logical;
  const exists = target === '' || directoryExists(shell, logical);
  const [before, previous] = [shell.state, readScalar(shell, 'PWD')];
  shell.set(DIRECTORY, '', directory);
  const unsure = shell.state;
  assign(shell, { name: 'OLDPWD' }, previous ?? '');
  assign(shell, { name: 'PWD' }, asShown(shell, directory));
  if (exists) return { ok: shell.state, fail: killed(before) };
  // Where it only may fail, paths are still judged in the directory meant; the exec shows the real one.
  if (exists === undefined || shell.site.origin !== undefined)
    return { ok: shell.state, fail: shell.fs ? unsure : shell.state };
  return { ok: killed(shell.state), fail: before };
}

function directoryExists(shell: Shell, path: Word): boolean | undefined {
  if (!isKnown(path) && path.why === 'temp') return true;
  const content = contentAt(shell, path);
  if (content) return content.kind === 'directory' || undefined;
  const known = diskPath(path);
  if (known === undefined || !shell.fs) return undefined;
  if (shell.fs.stat(known)?.kind === 'directory') return true;
  return filesMayHaveChanged(shell) || shell.session.writtenFiles.size > 0 ? undefined : false;
}

function physical(shell: Shell, directory: Word): Word {
  const known = diskPath(directory);
  return (known !== undefined && !contentAt(shell, known) && shell.fs?.realPath(known)) || SOME_TEXT;
}

/** A directory that is relative to an unknown start has no known text, unless `.` was given to stand for it. */
function asShown(shell: Shell, directory: Word): Word {
  const { cwd, env } = shell.session.options;
  const isRelative = cwd === undefined && !leadingText(directory).startsWith('/');
  return isRelative && env?.PWD !== '.' ? SOME_TEXT : directory;
}
