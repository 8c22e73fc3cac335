import { unknownWord, unknownWords, type Word } from '../../programs/word.ts';
import type { Shell } from '../shell.ts';
import { afterwards, departure, either, type Outcome } from '../state/outcome.ts';
import { SOME_NUMBER } from '../state/special-variables.ts';
import { join, type State, widen } from '../state/state.ts';
import { emit } from '../state/streams.ts';
import { isSeveral } from '../state/variable.ts';
import { allSources, anyOf, coversWord, isNumber, sameWord } from '../state/word-summary.ts';

/** What is known so far of all the deeper calls of one function. */
export interface Recursion {
  /** The state in which they start, and their arguments. */
  entry: State;
  args: readonly Word[];
  /** The state in which they return; missing until some path is seen to. */
  exit?: State;
  round: number;
}

const MAX_ROUNDS = 10;

/** Walks one call that stands for every deeper one, again and again until what they are given and return settles. */
export function summarizeRecursion(
  shell: Shell,
  name: string,
  body: object,
  args: readonly Word[],
  walk: (args: readonly Word[]) => Outcome,
): Outcome {
  const { recursions } = shell.session;
  const known = recursions.get(body);
  if (known || shell.state.dead) return callDeeper(shell, known, args);

  const recursion: Recursion = { entry: shell.state, args, round: 0 };
  recursions.set(body, recursion);
  try {
    for (; recursion.round < MAX_ROUNDS; recursion.round++) {
      const before = { ...recursion };
      shell.state = recursion.entry;
      const end = afterwards(walk(recursion.args));
      if (!end.dead) recursion.exit = recursion.exit ? widen(recursion.exit, end, recursion.round) : end;
      if (before.entry !== recursion.entry || before.args !== recursion.args || before.exit !== recursion.exit)
        continue;
      if (recursion.exit) return either(recursion.exit);
      // It may yet return through another function that is being summed up around it.
      if (recursions.size > 1) return departure(recursion.entry);
      break;
    }
  } finally {
    recursions.delete(body);
  }
  shell.report('limit', `${name} calls itself more deeply than is followed`);
  return either(recursion.entry);
}

function callDeeper(shell: Shell, recursion: Recursion | undefined, args: readonly Word[]): Outcome {
  emit(shell, unknownWord('substitution', allSources(args)));
  if (!recursion || shell.state.dead) return either(shell.state);
  recursion.entry = widen(recursion.entry, shell.state, recursion.round);
  recursion.args = widenArguments(recursion.args, args);
  return recursion.exit ? either(join(shell.state, recursion.exit)) : departure(shell.state);
}

/** Returns `old` itself when it covers the new arguments. */
function widenArguments(old: readonly Word[], args: readonly Word[]): readonly Word[] {
  if (old.length === 1 && isSeveral(old[0]) && old[0].why === 'limit') return old;
  if (old.length !== args.length || [...old, ...args].some(isSeveral))
    return [unknownWords('limit', allSources([...old, ...args]))];
  const wider = old.map((word, at) => {
    const other = args[at] ?? '';
    if (sameWord(word, other) || coversWord(word, other)) return word;
    return isNumber(word) && isNumber(other) ? SOME_NUMBER : anyOf([word, other]);
  });
  return wider.every((word, at) => word === old[at]) ? old : wider;
}
