import type { Analysis } from '../analysis/types.ts';
import { type Below, ExecGate } from '../policy/exec-gate.ts';
import { Recent } from '../programs/recent.ts';
import { type ExecEnvironment, parseEnvironment } from './environment.ts';
import { withHandover } from './handover.ts';
import type { Warrant } from './lock/lock.ts';
import { findMatches, type Matches } from './match.ts';
import { Precedents } from './precedents.ts';
import { isHelper, isPackageManager, type Outset } from './provenance.ts';
import { failure, type Miss, outOfNowhere, throughHole, unlocked } from './refusals.ts';
import { isInconsequential, isPlainHelper, isSteady } from './repeats.ts';
import type { Rights } from './rights.ts';
import { fromConfiguration, withSourcesRead } from './second-look.ts';
import { Sighting } from './sighting.ts';
import { afterHelper, afterMatch, afterOpen } from './succession.ts';
import type { Exec, PredictionSettings, Scope, Verdict } from './types.ts';

/** File times come from a clock that lags by up to one tick. */
const CLOCK_TICK_MS = 10;

/** Where an exec stands in the prediction, before the policy has its say. */
interface Standing {
  readonly status: 'predicted' | 'open' | 'unpredicted';
  /** Most programs start nothing, so their rights are worked out only when they try. */
  readonly next: () => Rights;
  /** How the policy is to take it. A program's own helper has none, and is not judged again. */
  readonly below?: Below;
  readonly invocation?: number;
  readonly miss?: Miss;
  /** It is a helper of its parent, or the program that its parent was a way in to. */
  readonly isPartOfParent?: true;
  /** It rests on files that the exec's own view has not seen. */
  readonly isFromSecondLook?: true;
}

/** Judges the execs of one run. */
export class Referee {
  readonly #gate: ExecGate;
  readonly #outset: Outset;
  readonly #environments = new Recent<ExecEnvironment>(64);
  readonly #precedents: Precedents;
  #last: ExecEnvironment | undefined;
  #scopeCount = 0;

  constructor(
    private readonly analysis: Analysis,
    private readonly settings: PredictionSettings,
  ) {
    const { clearance, cwd, env, files } = settings;
    this.#gate = new ExecGate(clearance, { cwd, env, fs: files() }, analysis);
    this.#precedents = new Precedents(() => settings.files());
    this.#outset = { time: Date.now() - CLOCK_TICK_MS, searchPath: env.PATH?.split(':') ?? [] };
  }

  /** The lock files the process's execs under `starter`. */
  scopeOf(given: Rights | (() => Rights), starter = 'bash'): Scope {
    let rights = given;
    const id = this.#scopeCount++;
    const scope: Scope = {
      judge: (exec: Exec): Verdict => {
        try {
          const found = this.#gate.isWatching ? undefined : this.#precedents.consult(id, exec);
          if (found?.verdict) return found.verdict;
          if (typeof rights === 'function') rights = rights();
          const seen = this.#sight(exec, found?.fs);
          const standing = this.#asRealProgram(rights, seen) ?? this.#place(rights, seen);
          const verdict = this.#judge(rights, standing, seen, starter);
          if (this.#canServeAgain(rights, standing, verdict)) this.#keep(id, rights, standing, seen, verdict);
          return verdict;
        } catch (error) {
          return { status: 'unpredicted', refusal: failure(error), next: scope };
        }
      },
    };
    return scope;
  }

  #sight(exec: Exec, fs = this.settings.files()): Sighting {
    const { environ } = exec;
    // Comparing with the last is cheaper than hashing.
    if (this.#last?.environ !== environ) this.#last = this.#environments.get(environ, () => parseEnvironment(environ));
    return new Sighting(exec, this.#last, fs, this.settings.specs);
  }

  #judge(rights: Rights, standing: Standing, seen: Sighting, starter: string): Verdict {
    const { next, below, invocation } = standing;
    const step = this.settings.lock?.step(starter, seen, this.#warrantOf(standing, rights), next().open === true);
    const missing = step?.isUnlocked ? step.entry : undefined;
    const status = missing === undefined ? standing.status : 'unpredicted';
    const miss = missing === undefined ? standing.miss : unlocked(starter, missing);
    const denial = below && this.#gate.judge(seen.analysis, rights.isPackage ? 'package' : below, seen.fs);
    return {
      status: denial ? 'denied' : status,
      refusal: denial ?? (miss && this.#enforces(miss) ? miss.refusal : undefined),
      next: this.scopeOf(() => withHandover(withDescent(next(), rights, seen), seen), step?.next),
      invocation,
      finding: miss?.finding,
      step,
    };
  }

  #canServeAgain(rights: Rights, { isFromSecondLook }: Standing, { refusal, status }: Verdict): boolean {
    const { lock, specs } = this.settings;
    if (refusal || status === 'unpredicted' || isFromSecondLook || lock || specs) return false;
    return isSteady(rights) && this.#gate.isSteady;
  }

  #keep(scope: number, { grants, open }: Rights, { isPartOfParent }: Standing, seen: Sighting, verdict: Verdict): void {
    const { program } = seen.subject;
    const predicted = this.analysis.invocations[verdict.invocation ?? -1];
    const isMereHelper = isPartOfParent && open === true && grants.every(({ programs }) => programs.length === 0);
    const isIdle = isInconsequential(seen) && this.#gate.isIndifferentTo(program);
    const isUnnamed = isIdle && verdict.status === 'open' && !grants.some((grant) => grant.names(program));
    if (isIdle && predicted) this.#precedents.keepForAny(scope, seen, verdict, predicted.argv.slice(1));
    else if (isUnnamed || (isMereHelper && isPlainHelper(seen))) this.#precedents.keepForAny(scope, seen, verdict);
    else this.#precedents.keepForSame(scope, seen, verdict);
  }

  #warrantOf({ status, invocation, isPartOfParent }: Standing, parent: Rights): Warrant {
    if (isPartOfParent) return 'helper';
    if (status === 'open') return 'none';
    const isSpelledOut = invocation !== undefined && this.analysis.invocations[invocation]?.origin === undefined;
    return status === 'predicted' && parent.open === true && !isSpelledOut ? 'file' : 'command';
  }

  #enforces({ refusal }: Miss): boolean {
    const { mode, clearance } = this.settings;
    return mode === 'enforce' && !clearance.policy.host?.isWaived(refusal.id);
  }

  #asRealProgram({ standIn }: Rights, seen: Sighting): Standing | undefined {
    return standIn?.isReachedBy(seen) ? inheriting(standIn.rights, seen) : undefined;
  }

  #place(given: Rights, seen: Sighting): Standing {
    const found = this.#match(given, seen);
    const rights: Rights = given.startUp?.claims(found.matches, seen)
      ? { ...given, open: true, below: 'start-up' }
      : given;
    const standing =
      this.#asPredicted(rights, found, seen) ??
      this.#asInterpreter(rights, seen) ??
      this.#asHelper(rights, seen) ??
      this.#asOpen(rights, seen) ??
      this.#onSecondLook(rights, seen) ??
      this.#asMiss(rights, found, seen);
    return rights.standIn
      ? { ...standing, next: (): Rights => ({ ...standing.next(), standIn: rights.standIn }) }
      : standing;
  }

  #match({ grants, environment, open }: Rights, seen: Sighting): Matches {
    return findMatches(grants, seen, environment && !open ? [environment, this.settings.env] : undefined);
  }

  #asPredicted(rights: Rights, { matches }: Matches, seen: Sighting): Standing | undefined {
    if (matches.length === 0) return undefined;
    const invocation = matches.find(({ grant }) => grant.plan.analysis === this.analysis)?.candidate.model.id;
    return {
      status: statusUnder(rights),
      next: (): Rights => afterMatch(rights, matches, seen),
      below: rights.below,
      invocation,
    };
  }

  #asInterpreter(rights: Rights, seen: Sighting): Standing | undefined {
    return rights.interpreter?.isReachedBy(seen) ? inheriting(rights, seen) : undefined;
  }

  #asHelper(rights: Rights, seen: Sighting): Standing | undefined {
    if (rights.helpers.length === 0 || !isHelper(rights.helpers, seen, this.#outset)) return undefined;
    return { status: statusUnder(rights), next: (): Rights => afterHelper(rights, seen), isPartOfParent: true };
  }

  #asOpen(rights: Rights, seen: Sighting): Standing | undefined {
    return rights.open ? { status: 'open', next: (): Rights => afterOpen(seen), below: 'open' } : undefined;
  }

  /** The command may have written a sourced file, a hook or a configuration since it was analysed. */
  #onSecondLook(rights: Rights, seen: Sighting): Standing | undefined {
    const sourced = rights.grants.flatMap((grant) => withSourcesRead(grant) ?? []);
    const grants = rights.exec ? [...sourced, fromConfiguration(this.#sight(rights.exec))] : sourced;
    const fresh: Rights = { ...rights, grants, open: sourced.some(({ open }) => open) && 'except-own-text' };
    const standing = this.#asPredicted(fresh, this.#match(fresh, seen), seen) ?? this.#asOpen(fresh, seen);
    return standing && { ...standing, isFromSecondLook: true };
  }

  #asMiss({ grants, program, below }: Rights, { nearMiss }: Matches, seen: Sighting): Standing {
    const holed = grants.find(({ holes }) => holes.length > 0);
    const warned = holed?.holes[0] && throughHole(holed.holes[0], holed.plan.analysis.source);
    return {
      status: 'unpredicted',
      next: (): Rights => afterOpen(seen),
      below,
      miss: nearMiss ?? warned ?? outOfNowhere(program),
    };
  }
}

/** The exec by which a stand-in or a script reaches the program that does its work. */
function inheriting(rights: Rights, seen: Sighting): Standing {
  const environment = rights.environment && seen.environment.variables;
  const next = (): Rights => ({ ...rights, interpreter: undefined, environment });
  return { status: statusUnder(rights), next, below: 'open', isPartOfParent: true };
}

/** All that a package manager starts, at any depth, is known to be below one. */
function withDescent(rights: Rights, parent: Rights, { subject }: Sighting): Rights {
  return parent.isPackage || isPackageManager(subject) ? { ...rights, isPackage: true } : rights;
}

function statusUnder({ foreseen }: Rights): 'predicted' | 'open' {
  return foreseen ? 'predicted' : 'open';
}
