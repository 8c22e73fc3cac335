import { join, killed, type State } from './state.ts';

/** The state if a command succeeds, and if it fails. Where one of the two cannot happen, that state is dead. */
export interface Outcome {
  readonly ok: State;
  readonly fail: State;
}

export function either(state: State): Outcome {
  return { ok: state, fail: state };
}

export function success(state: State): Outcome {
  return { ok: state, fail: killed(state) };
}

export function failure(state: State): Outcome {
  return { ok: killed(state), fail: state };
}

/** Control went elsewhere, as after `exit` or `break`. */
export function departure(state: State): Outcome {
  return either(killed(state));
}

export function outcomeOf(state: State, succeeds: boolean | undefined): Outcome {
  return succeeds === undefined ? either(state) : succeeds ? success(state) : failure(state);
}

export function afterwards({ ok, fail }: Outcome): State {
  return join(ok, fail);
}

export function joinOutcomes(left: Outcome, right: Outcome): Outcome {
  const ok = join(left.ok, right.ok);
  return { ok, fail: left.ok === left.fail && right.ok === right.fail ? ok : join(left.fail, right.fail) };
}

export function mapOutcome(outcome: Outcome, change: (state: State) => State): Outcome {
  const ok = change(outcome.ok);
  return { ok, fail: outcome.ok === outcome.fail ? ok : change(outcome.fail) };
}
