import { isKnown, unknownWord, type Word } from '../../programs/word.ts';
import type { Shell } from '../shell.ts';
import { either, type Outcome } from '../state/outcome.ts';
import { dereference, locate, ownVariable, parseReference } from '../state/read-variable.ts';
import { alternativesOf, unite, withAlternatives } from '../state/state.ts';
import { blurred, isSeveral, scalar, VARIABLE } from '../state/variable.ts';
import { referenceNamed, storeVariable } from '../state/write-variable.ts';
import { localDepth, reveal } from '../walk/frames.ts';
import { findFunction, unsetFunction } from '../walk/functions.ts';
import { type Builtins, type BuiltinUse, FLAGGED } from './builtin.ts';

export const UNSET_BUILTINS: Builtins = { unset: { ...FLAGGED, options: '-f, -n, -v', run: unset } };

function unset({ shell, call }: BuiltinUse): Outcome {
  for (const word of call.operands) {
    if (call.has('-f')) {
      if (isKnown(word)) unsetFunction(shell, word);
      continue;
    }
    const written = isKnown(word) ? parseReference(word) : bracketedName(shell, word);
    const reference = written && (call.has('-n') ? written : dereference(shell, written));
    if (!reference) continue;
    const { name, subscript } = reference;
    const old = ownVariable(shell, name);
    if (old.flags.includes('r')) continue;
    if (subscript !== undefined) unsetElement(shell, name, subscript);
    else unsetVariable(shell, name);
    if (old.items.length === 0 && !call.has('-v') && !shell.isDash && findFunction(shell, name))
      unsetFunction(shell, name);
  }
  return either(shell.state);
}

/** An unquoted `a[1]` is a pattern, which almost never matches a file. */
function bracketedName(shell: Shell, word: Exclude<Word, string>): ReturnType<typeof parseReference> {
  const [name, gap, extra] = word.pieces;
  const isElement = typeof name === 'string' && typeof gap === 'object' && gap.fits === 'glob' && extra === undefined;
  return isElement ? parseReference(name + gap.glob) : referenceNamed(shell, word);
}

function unsetVariable(shell: Shell, name: string): void {
  const depth = localDepth(shell, name);
  storeVariable(shell, name, { items: [], flags: '' });
  // Unsetting a caller's local, or a prefix assignment, uncovers what it hid.
  if (depth >= 0 && depth < shell.frames.findLastIndex(({ definition }) => definition) && !shell.isDash) {
    shell.state = reveal(shell.state, depth, name);
  } else if (shell.temporaries.some((temporary) => temporary.name === name)) {
    const values = unite(VARIABLE, alternativesOf(shell.state, VARIABLE, name), [scalar(unknownWord('variable'))]);
    shell.state = withAlternatives(shell.state, VARIABLE, name, values);
  }
}

function unsetElement(shell: Shell, name: string, subscript: Word): void {
  const position =
    subscript === '@' || subscript === '*' ? undefined : locate(shell, ownVariable(shell, name), subscript);
  const old = ownVariable(shell, name);
  if (position === undefined || old.items.some(isSeveral)) {
    storeVariable(shell, name, blurred(old));
  } else if (old.keys) {
    const kept = (_: unknown, at: number): boolean => old.keys?.[at] !== position;
    storeVariable(shell, name, { ...old, items: old.items.filter(kept), keys: old.keys.filter(kept) });
  } else {
    const items = old.items.map((item, at) => (at === position ? undefined : item));
    storeVariable(shell, name, {
      ...old,
      items: items.slice(0, items.findLastIndex((item) => item !== undefined) + 1),
    });
  }
}
