import type { ArithmeticExpression, ArithmeticFor, CompoundList, For, Select, While } from 'unbash';
import { unknownWord, type Word } from '../../programs/word.ts';
import { LIMITS } from '../limits.ts';
import type { Shell } from '../shell.ts';
import { afterwards, either, type Outcome, success } from '../state/outcome.ts';
import { ownVariable } from '../state/read-variable.ts';
import { join, killed, type State, widen } from '../state/state.ts';
import { isSeveral, scalar } from '../state/variable.ts';
import { isNumber, summarizeWords } from '../state/word-summary.ts';
import { assign, storeVariable } from '../state/write-variable.ts';
import { expandWord } from '../words/expand.ts';
import { asElement } from '../words/segments.ts';
import { walkNode } from './commands.ts';
import { walkArithmeticCommand } from './conditions.ts';

/** States in which `break` and `continue` were called for one loop. */
export interface LoopExits {
  readonly breaks: State[];
  continues: State[];
}

const EXACT_PASSES = 12;
const MAX_ROUNDS = 16;
const FEW_NUMBERS = 16;

export function walkWhile(shell: Shell, { kind, clause, body }: While): Outcome {
  const test = (): Outcome => {
    const { ok, fail } = walkNode(shell, clause);
    return kind === 'while' ? { ok, fail } : { ok: fail, fail: ok };
  };
  return inLoop(shell, (exits) => repeat(shell, test, () => walkBody(shell, body, exits)));
}

export function walkArithmeticFor(shell: Shell, node: ArithmeticFor): Outcome {
  const run = (part: ArithmeticExpression | undefined): Outcome => {
    if (!part) return success(shell.state);
    shell.moveTo(part);
    return walkArithmeticCommand(shell, shell.site.source.slice(part.pos, part.end));
  };
  shell.state = afterwards(run(node.initialize));
  return inLoop(shell, (exits) =>
    repeat(
      shell,
      () => run(node.test),
      () => {
        shell.state = walkBody(shell, node.body, exits);
        return afterwards(run(node.update));
      },
    ),
  );
}

export function walkFor(shell: Shell, node: For | Select): Outcome {
  const name = node.name.value;
  return shell.explore(() => {
    shell.moveTo(node.name);
    const words: Word[] = [];
    if (node.wordlist) for (const word of node.wordlist) expandWord(shell, word, words);
    else words.push(...ownVariable(shell, '@').items.filter((item) => item !== undefined));
    return inLoop(shell, (exits) => {
      const pass = (values: readonly Word[]): State =>
        afterwards(
          shell.explore(() => {
            setLoopVariable(shell, name, shell.pick(values));
            return either(walkBody(shell, node.body, exits));
          }),
        );
      const anyNumberOfPasses = (values: readonly Word[]): State =>
        repeat(
          shell,
          () => either(shell.state),
          () => pass(values),
        );
      if (node.type === 'Select') {
        assign(shell, { name: 'REPLY' }, unknownWord('input'));
        return anyNumberOfPasses(['', ...distinctElements(words)]);
      }
      if (words.length === 0) {
        const { state } = shell;
        shell.state = killed(state);
        pass([unknownWord('variable')]);
        return state;
      }
      if (!canUnroll(shell, words.length) || (words.length > FEW_NUMBERS && words.every(isNumber))) {
        return anyNumberOfPasses(distinctElements(words));
      }
      return unrolled(shell, words.length, () => {
        for (const word of words) shell.state = isSeveral(word) ? anyNumberOfPasses([asElement(word)]) : pass([word]);
        return shell.state;
      });
    });
  });
}

/** A loop variable that is a nameref is pointed at each word in turn. */
function setLoopVariable(shell: Shell, name: string, value: Word): void {
  const { flags } = ownVariable(shell, name);
  if (flags.includes('n')) storeVariable(shell, name, scalar(value, flags));
  else assign(shell, { name }, value);
}

function distinctElements(words: readonly Word[]): readonly Word[] {
  const elements = [...new Set(words.map((word) => (isSeveral(word) ? asElement(word) : word)))];
  if (elements.length <= LIMITS.alternatives) return elements;
  const shapes = summarizeWords(elements, 'shape');
  return shapes.length <= LIMITS.alternatives ? shapes : summarizeWords(elements, 'none');
}

function canUnroll({ session }: Shell, passes: number): boolean {
  return passes === 1 || (session.unrolled * passes <= LIMITS.unrolling && !session.budget.isLow);
}

function unrolled<T>({ session }: Shell, passes: number, walk: () => T): T {
  const outer = session.unrolled;
  session.unrolled *= passes;
  try {
    return walk();
  } finally {
    session.unrolled = outer;
  }
}

function inLoop(shell: Shell, walk: (exits: LoopExits) => State): Outcome {
  const exits: LoopExits = { breaks: [], continues: [] };
  const outer = shell.loops;
  shell.loops = [...outer, exits];
  const finished = walk(exits);
  shell.loops = outer;
  return either([...exits.breaks, ...exits.continues].reduce(join, finished));
}

function walkBody(shell: Shell, body: CompoundList, exits: LoopExits): State {
  const end = afterwards(shell.conditionally(() => walkNode(shell, body)));
  return exits.continues.splice(0).reduce(join, end);
}

/** Follows a loop pass by pass while its test is decided, and from then on until the state settles. */
function repeat(shell: Shell, test: () => Outcome, pass: () => State): State {
  let head = shell.state;
  let finished: State | undefined;
  for (let passes = 0, round = 0; ; passes++) {
    shell.state = head;
    const { ok, fail } = test();
    finished = finished ? join(finished, fail) : fail;
    if (ok.dead && !head.dead && passes > 0) return finished;
    shell.state = ok;
    const isExact = fail.dead && !head.dead && round === 0 && passes < EXACT_PASSES && canUnroll(shell, EXACT_PASSES);
    const next = unrolled(shell, isExact ? EXACT_PASSES : 2, pass);
    const wider = widen(head, next, shell.session.budget.isLow ? MAX_ROUNDS : round);
    if (wider === head) return finished;
    head = isExact ? next : wider;
    if (!isExact && ++round > MAX_ROUNDS) {
      shell.report('limit', 'a loop does not settle');
      return join(finished, head);
    }
  }
}
