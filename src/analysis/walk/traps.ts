import { showWord, type Word } from '../../programs/word.ts';
import { BY_COMMANDS, type Shell, type Site } from '../shell.ts';
import { afterwards, either, mapOutcome, type Outcome } from '../state/outcome.ts';
import { alternativesOf, join, joinChanges, type Slot, type State, withAlternatives } from '../state/state.ts';
import { sameWord } from '../state/word-summary.ts';
import { walkCode } from './code.ts';

interface Trap {
  readonly code: Word;
  readonly site: Pick<Site, 'parent' | 'via' | 'origin' | 'span'>;
}

/** A file's clean-up trap, which changes nothing for the commands after it. One walk at the end stands for all. */
export interface Postponed {
  readonly signal: string;
  readonly trap: Trap;
  /** Every state in which it may run, joined, and the latest of them. */
  all: State;
  last: State;
}

const TRAP: Slot<Trap> = {
  realm: 'shell',
  same: (left, right) => sameWord(left.code, right.code),
};

/** Without code, the trap is reset. */
export function setTrap(shell: Shell, signal: string, code: Word | undefined): void {
  const name = signal.toUpperCase().replace(/^SIG/, '').replace(/^0$/, 'EXIT');
  const { parent, via, origin } = shell.site;
  shell.set(
    TRAP,
    name,
    code === undefined ? undefined : { code, site: { parent, via: [...via, 'trap'], origin, span: shell.span } },
  );
  if (!shell.traps.includes(name)) shell.traps = [...shell.traps, name];
}

/**
 * A trap sees the state of when it runs, so each is walked after every command that could set it off: one that can
 * fail, which takes in every program that a signal could interrupt.
 */
export function runTraps(shell: Shell, outcome: Outcome): Outcome {
  if (shell.isInTrap) return outcome;
  const signals = outcome.fail.dead
    ? shell.traps.filter((signal) => signal === 'DEBUG' || signal === 'RETURN')
    : shell.traps;
  const before = afterwards(outcome);
  if (signals.length === 0 || before.dead) return outcome;
  const handled = signals.flatMap((signal) => setOff(shell, signal, before) ?? []);
  return mapOutcome(outcome, (state) => (state.dead ? state : handled.reduce(join, state)));
}

/** The state in which the shell goes on after the trap, unless that is sure to be as it was. */
function setOff(shell: Shell, signal: string, state: State): State | undefined {
  const traps = alternativesOf(state, TRAP, signal).filter((trap) => trap !== undefined);
  const { postponed } = shell;
  const waiting = traps.flatMap((trap) => postponed?.get(keyOf(signal, trap)) ?? []);
  for (const each of waiting) Object.assign(each, { all: joinChanges(each.all, each.last, state), last: state });
  if (waiting.length === traps.length) return undefined;
  const after = shell.conditionally(() => walkTrap(shell, signal, state));
  const isCleanUp = signal === 'EXIT' || (!BY_COMMANDS.includes(signal) && join(state, after).shell === state.shell);
  // A script with a hole is open, so its traps are walked only for the policy's sake, and all can wait.
  for (const trap of isCleanUp || shell.birth.process.isOpenScript ? traps : []) {
    const key = keyOf(signal, trap);
    if (trap.site.origin === undefined || postponed?.has(key)) continue;
    shell.postponed = (shell.postponed ?? new Map()).set(key, { signal, trap, all: state, last: state });
  }
  return signal === 'EXIT' ? undefined : after;
}

function keyOf(signal: string, { code }: Trap): string {
  return `${signal} ${showWord(code)}`;
}

/** The state in which the shell ends. */
export function runExitTrap(shell: Shell): State {
  const { state, exits } = shell;
  if (shell.traps.length === 0) return state;
  exits.length = 0;
  walkPostponed(shell);
  // A trap that was never set off is still walked once, for the policy to see.
  for (const signal of shell.traps) if (signal !== 'EXIT') shell.conditionally(() => walkTrap(shell, signal, state));
  const after = shell.traps.includes('EXIT') ? walkTrap(shell, 'EXIT', state) : state;
  return exits.reduce(join, after);
}

/** The EXIT traps come last, since a signal's trap that exits sets them off. */
function walkPostponed(shell: Shell): void {
  const postponed = [...(shell.postponed?.values() ?? [])];
  const walk = ({ signal, trap }: Postponed, state: State): State =>
    shell.conditionally(() => walkTrap(shell, signal, withAlternatives(state, TRAP, signal, [trap])));
  for (const each of postponed) if (each.signal !== 'EXIT') walk(each, each.all);
  const interrupted = [...shell.exits];
  for (const each of postponed) if (each.signal === 'EXIT') walk(each, interrupted.reduce(join, each.all));
}

function walkTrap(shell: Shell, signal: string, state: State): State {
  const { isInTrap, span } = shell;
  shell.isInTrap = true;
  shell.state = state;
  const outcome = shell.explore(() => {
    const trap = shell.get(TRAP, signal);
    if (!trap) return either(shell.state);
    shell.span = trap.site.span ?? span;
    return shell.at(trap.site, () => walkCode(shell, trap.code, 'the code of a trap'));
  });
  shell.isInTrap = isInTrap;
  shell.span = span;
  return afterwards(outcome);
}
