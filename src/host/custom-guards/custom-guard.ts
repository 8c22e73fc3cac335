import type { Analysis, Environment, Invocation } from '../../analysis/types.ts';
import type { Scene } from '../../policy/guards/guard.ts';
import { KEEP_TO_POLICY, type Objection } from '../../policy/objections.ts';
import { baseName, isWithin } from '../../programs/paths.ts';
import { isKnown, trailingText } from '../../programs/word.ts';
import { type Activation, bundleDirectory, realPathOf } from '../controls/trust.ts';
import { digestOf } from '../digest.ts';
import { homeOf } from '../directories.ts';
import { attempt } from '../regular-file.ts';
import { readBundle } from './bundle.ts';
import { execute } from './execute.ts';
import { memoised } from './memo.ts';
import { type Answer, parseAnswer, requestFor } from './protocol.ts';

interface Finding {
  readonly objection: Objection;
  /** The id of the one invocation that it concerns. */
  readonly only?: number;
}

/** An enabled custom guard. Its program runs at most once for an analysis, and only if that has a program it names. */
export class CustomGuard {
  readonly name: string;
  readonly directory: string;
  private readonly findings = new WeakMap<Analysis, Finding | undefined>();

  constructor(
    private readonly activation: Activation,
    private readonly cwd: string,
    private readonly env: Environment,
  ) {
    this.name = activation.name;
    this.directory = bundleDirectory(env, activation);
  }

  /** A project's guard sees the commands that start in the project, and the programs that work there. */
  caresAbout({ program, argv: [word = ''], cwd, kind }: Invocation): boolean {
    const { programs, root } = this.activation;
    const names = kind === 'redirect' ? [] : ['*', program, baseName(trailingText(word))];
    if (!names.some((name) => programs.includes(name))) return false;
    return root === undefined || [this.cwd, cwd].some((each) => isKnown(each) && isWithin(realPathOf(each), root));
  }

  objectionTo(invocation: Invocation, { analysis, project }: Scene): Objection | undefined {
    if (!this.findings.has(analysis)) {
      const subjects = analysis.invocations.filter((each) => this.caresAbout(each));
      this.findings.set(analysis, this.consult(subjects, project));
    }
    const finding = this.findings.get(analysis);
    return (finding?.only ?? invocation.id) === invocation.id ? finding?.objection : undefined;
  }

  private consult(subjects: readonly Invocation[], project: string): Finding | undefined {
    // Like a rule, and unlike a built-in guard that asks, it holds below an open program.
    const common = { id: this.name, match: 'yes', by: 'rule' } as const;
    try {
      const { decision, reason, instead = KEEP_TO_POLICY, invocation = -1 } = this.answerFor(subjects, project);
      if (decision === 'abstain') return undefined;
      const message = reason ?? 'is blocked by a custom guard';
      return {
        objection: { ...common, level: this.activation.level, message, instead },
        only: subjects[invocation]?.id,
      };
    } catch (error) {
      const message = `could not be checked: the custom guard ${this.name} ${(error as Error).message}`;
      const instead = `have the user look at it with \`guard guards show ${this.name}\``;
      return { objection: { ...common, level: 'ask', message, instead } };
    }
  }

  private answerFor(subjects: readonly Invocation[], project: string): Answer {
    const { activation, directory, env } = this;
    if (attempt(() => readBundle(directory).hash) !== activation.hash) {
      throw new Error('has changed or gone since it was enabled');
    }
    const request = requestFor(subjects, project);
    const ask = (): Answer => parseAnswer(execute(activation, directory, homeOf(env), request), subjects.length);
    return activation.memoise ? memoised(env, digestOf(activation.hash + request), ask) : ask();
  }
}
