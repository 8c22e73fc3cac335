import type { Analysis, AnalyzeOptions, Invocation } from '../analysis/types.ts';
import { isKnown } from '../programs/word.ts';
import { type Clearance, isApproved } from './clearance.ts';
import { type CompiledPolicy, compile } from './compile.ts';
import { assess, assessFinding } from './decide.ts';
import { parentOf } from './guards/flows.ts';
import type { Scene } from './guards/guard.ts';
import type { Objection } from './objections.ts';
import { showInvocation } from './reason.ts';
import { scenesOfRun } from './scene.ts';

export interface ExecRefusal {
  readonly id: string;
  readonly why: string;
  readonly instead: string;
}

/** Where an exec comes from: the command's own text, its shell's start-up files, a system package, or an open program. */
export type Below = 'own' | 'start-up' | 'package' | 'open';

/** Applies a policy to the execs of one run. */
export class ExecGate {
  private readonly policy: CompiledPolicy;
  private readonly sceneOf: ReturnType<typeof scenesOfRun>;
  /** Flows in branches that may never be taken: each is refused if the exec with this key comes. */
  private readonly tripwires = new Map<string, ExecRefusal>();
  /** Guards that are to let an exec pass, each as its id and the exec's key. */
  private readonly excused = new Set<string>();

  constructor(
    private readonly clearance: Clearance,
    private readonly options: AnalyzeOptions,
    predicted?: Analysis,
  ) {
    this.policy = compile(clearance.policy);
    this.sceneOf = scenesOfRun(options, predicted);
    if (predicted) this.noteExcuses(this.sceneOf(predicted, options.fs, {}));
  }

  /** Judges a real exec, and whatever in it no later exec will show. `fs` has the files as they are now. */
  judge(analysis: Analysis, below: Below, fs = this.options.fs): ExecRefusal | undefined {
    const scene = this.sceneOf(analysis, fs, {
      atExec: true,
      isStartUp: below === 'start-up',
      isPackage: below === 'package',
    });
    if (analysis.invocations.length > 1) this.noteExcuses(scene);
    const [subject] = analysis.invocations;
    const tripped = subject && this.tripwires.size > 0 ? this.tripwires.get(keyOf(subject)) : undefined;
    if (tripped) return tripped;
    for (const invocation of analysis.invocations) {
      if (invocation.reach === 'never') continue;
      const refusal = this.judgeInvocation(invocation, below !== 'own' || invocation.origin !== undefined, scene);
      if (refusal) return refusal;
    }
    const [objection] = analysis.findings.flatMap((finding) => assessFinding(finding, true, this.policy, scene));
    return objection && refusalOf(objection);
  }

  /** Some exec that is harmless in itself is to be refused if it comes. */
  get isWatching(): boolean {
    return this.tripwires.size > 0;
  }

  /** What it has let pass, it would let pass again. A custom guard may change its mind, and a nap ends. */
  get isSteady(): boolean {
    const { host } = this.policy;
    return !host || (!host.hasCustomGuards && host.waived.size === 0);
  }

  /** No rule or built-in guard can object to this program as long as it has no files and no effects. */
  isIndifferentTo(program: string): boolean {
    const { objectingRules, permissions, dispatch, default: level } = this.policy;
    const hasRules = objectingRules.length + permissions.length > 0 || level === 'ask' || level === 'deny';
    return !hasRules && !dispatch.names(program);
  }

  private noteExcuses(scene: Scene): void {
    for (const invocation of scene.analysis.invocations) {
      if (invocation.files.length === 0 || !invocation.argv.every(isKnown)) continue;
      for (const { guard } of this.policy.dispatch.guardsFor(invocation)) {
        if (guard.excuses?.(invocation, scene)) this.excused.add(guard.id + keyOf(invocation));
      }
    }
  }

  private judgeInvocation(invocation: Invocation, belowOpen: boolean, scene: Scene): ExecRefusal | undefined {
    const objections = this.refusing(invocation, belowOpen, scene);
    if (objections.length === 0) return undefined;
    const flow = objections.find(({ by }) => by === 'flow-guard');
    const tripwire = flow && invocation.reach === 'maybe' ? findTripwire(invocation, scene) : undefined;
    if (flow && !tripwire) return refusalOf(flow, invocation);
    if (flow && tripwire) this.tripwires.set(keyOf(tripwire), refusalOf(flow, invocation));

    const others = objections.filter(({ by }) => by !== 'flow-guard');
    if (others.length === 0) return undefined;
    const shownLater = awaitsExec(invocation, scene) ? this.refusing(asExec(invocation), belowOpen, scene) : [];
    const hidden = others.find(({ id }) => !shownLater.some((later) => later.id === id));
    return hidden && refusalOf(hidden, invocation);
  }

  private refusing(invocation: Invocation, belowOpen: boolean, scene: Scene): Objection[] {
    const isSubject = invocation.id === 0;
    return assess(invocation, belowOpen, this.policy, scene).objections.filter(({ id, level, match, by }) => {
      // Code inside the subject met the default, and had its doubts raised, before the run.
      if (!isSubject && by === 'default') return false;
      if (match === 'maybe' && (belowOpen || !isSubject)) return false;
      if (isSubject && this.excused.has(id + keyOf(invocation))) return false;
      const denies = level === 'deny' && match === 'yes';
      if (denies && by !== 'default') return true;
      return (denies || !this.clearance.runAsks) && !isApproved(this.clearance, id, invocation);
    });
  }
}

/** It will be judged again, with its real arguments, if it is ever started. */
function awaitsExec(invocation: Invocation, scene: Scene): boolean {
  const { id, kind, remote } = invocation;
  const host = kind === 'embedded' ? parentOf(invocation, scene.analysis) : undefined;
  return host ? awaitsExec(host, scene) : id > 0 && !remote && (kind === 'program' || kind === 'hole');
}

/** As much of an invocation as its exec shows. */
function asExec(invocation: Invocation): Invocation {
  return { ...invocation, files: invocation.files.filter((file) => !file.redirect) };
}

/** An exec that the flow needs and that can be recognised when it comes: its end, or else its source. */
function findTripwire(end: Invocation, { analysis }: Scene): Invocation | undefined {
  const candidates = [end, ...end.inputs.map(({ from }) => analysis.invocations[from])];
  return candidates.find((each) => each?.kind === 'program' && each.id > 0 && !each.remote && each.argv.every(isKnown));
}

function keyOf({ program, argv }: Invocation): string {
  return [program, ...argv.slice(1)].join('\0');
}

function refusalOf({ id, message, instead }: Objection, invocation?: Invocation): ExecRefusal {
  const why = invocation && invocation.id > 0 ? `${showInvocation(invocation)}: ${message}` : message;
  return { id, why, instead };
}
