import type { Word } from '../../programs/word.ts';
import type { Shell, Site } from '../shell.ts';
import { afterwards, either, mapOutcome, type Outcome } from '../state/outcome.ts';
import { join, type Slot, type State } from '../state/state.ts';
import { sameWord } from '../state/word-summary.ts';
import { walkCode } from './code.ts';

interface Trap {
  readonly code: Word;
  readonly site: Pick<Site, 'parent' | 'via' | 'origin' | 'span'>;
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
  // A script with a hole is open, so for the policy's sake one walk of its traps, at its end, will do.
  if (shell.isInTrap || shell.birth.process.isOpenScript) return outcome;
  const signals = outcome.fail.dead
    ? shell.traps.filter((signal) => signal === 'DEBUG' || signal === 'RETURN')
    : shell.traps;
  const before = afterwards(outcome);
  if (signals.length === 0 || before.dead) return outcome;
  const handled = signals.flatMap((signal) => {
    const after = shell.conditionally(() => walkTrap(shell, signal, before));
    return signal === 'EXIT' ? [] : [after];
  });
  return mapOutcome(outcome, (state) => (state.dead ? state : handled.reduce(join, state)));
}

/** The state in which the shell ends. */
export function runExitTrap(shell: Shell): State {
  const { state, exits } = shell;
  if (shell.traps.length === 0) return state;
  exits.length = 0;
  // A trap that was never set off is still walked once, for the policy to see.
  for (const signal of shell.traps) if (signal !== 'EXIT') shell.conditionally(() => walkTrap(shell, signal, state));
  const after = shell.traps.includes('EXIT') ? walkTrap(shell, 'EXIT', state) : state;
  return exits.reduce(join, after);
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
