import type { AndOr, Case, CompoundList, If, PipelineNode, Statement } from 'unbash';
import { isKnown } from '../../programs/word.ts';
import type { Shell } from '../shell.ts';
import { afterwards, either, joinOutcomes, type Outcome, success } from '../state/outcome.ts';
import { join, killed, type State } from '../state/state.ts';
import { expandPattern, expandText } from '../words/expand.ts';
import { decided, matchesPattern, walkArithmeticCommand, walkTestCommand } from './conditions.ts';
import { walkAsDash } from './dash.ts';
import { defineFunction } from './functions.ts';
import { walkArithmeticFor, walkFor, walkWhile } from './loops.ts';
import { walkCoprocess, walkPipeline } from './pipelines.ts';
import { walkRedirected } from './redirections.ts';
import { walkSimpleCommand } from './simple-command.ts';
import { inSubshell } from './subshells.ts';
import { runTraps } from './traps.ts';

export type Walkable = PipelineNode | AndOr | CompoundList;

export function walkStatements(shell: Shell, statements: readonly Statement[]): Outcome {
  let outcome = success(shell.state);
  for (const statement of statements) {
    shell.state = afterwards(outcome);
    outcome = walkStatement(shell, statement);
  }
  return outcome;
}

export function walkStatement(shell: Shell, { command, background }: Statement): Outcome {
  if (!background) return walkNode(shell, command);
  inSubshell(shell, (job) => {
    job.concurrency++;
    return walkNode(job, command);
  });
  return success(shell.state);
}

function walkFrom(shell: Shell, state: State, node: Walkable): Outcome {
  shell.state = state;
  return walkNode(shell, node);
}

export function walkNode(shell: Shell, node: Walkable): Outcome {
  // Dead code in the command's own text is walked for the policy's sake; in a file it is only noise.
  if (shell.state.dead && shell.site.origin !== undefined) return either(shell.state);
  shell.session.budget.spend();
  const outcome = shell.nested(() => (shell.isDash && walkAsDash(shell, node)) || walkByType(shell, node));
  const mayRunTraps =
    node.type === 'Command' ||
    node.type === 'Pipeline' ||
    node.type === 'Subshell' ||
    node.type === 'TestCommand' ||
    node.type === 'ArithmeticCommand';
  return mayRunTraps && shell.traps.length > 0 ? runTraps(shell, outcome) : outcome;
}

function walkByType(shell: Shell, node: Walkable): Outcome {
  switch (node.type) {
    case 'Command':
      return walkSimpleCommand(shell, node);
    case 'Pipeline':
      return walkPipeline(shell, node);
    case 'AndOr':
      return walkAndOr(shell, node);
    case 'CompoundList':
      return walkStatements(shell, node.commands);
    case 'BraceGroup':
      return walkNode(shell, node.body);
    case 'Subshell':
      return inSubshell(shell, (inner) => walkNode(inner, node.body));
    case 'Redirected':
      return walkRedirected(shell, node);
    case 'If':
      return walkIf(shell, node);
    case 'Case':
      return shell.explore(() => walkCase(shell, node));
    case 'For':
    case 'Select':
      return walkFor(shell, node);
    case 'ArithmeticFor':
      return walkArithmeticFor(shell, node);
    case 'While':
      return walkWhile(shell, node);
    case 'Function':
      return defineFunction(shell, node);
    case 'Coproc':
      return walkCoprocess(shell, node);
    case 'TestCommand':
      return walkTestCommand(shell, node);
    case 'ArithmeticCommand':
      shell.moveTo(node);
      return walkArithmeticCommand(shell, node.body);
  }
}

/** Walks a branch, which is conditional unless the other way is dead. */
function walkBranch(shell: Shell, state: State, other: State, node: Walkable): Outcome {
  return other.dead ? walkFrom(shell, state, node) : shell.conditionally(() => walkFrom(shell, state, node));
}

function walkAndOr(shell: Shell, { commands, operators }: AndOr): Outcome {
  let outcome = either(shell.state);
  for (const [index, command] of commands.entries()) {
    const { ok, fail } = outcome;
    if (operators[index - 1] === '||') {
      const next = walkBranch(shell, fail, ok, command);
      outcome = { ok: join(ok, next.ok), fail: next.fail };
    } else {
      const isTested = index > 0 && isTest(commands[index - 1]);
      const next = isTested ? walkBranch(shell, ok, fail, command) : walkFrom(shell, ok, command);
      outcome = index === 0 ? next : { ok: next.ok, fail: join(fail, next.fail) };
    }
  }
  return outcome;
}

/** After a test, `&&` is an `if`; after other commands it only says to stop at an error. */
function isTest(node: PipelineNode | undefined): boolean {
  if (node?.type === 'Command') return /^(\[|test|grep|command|which|type)$/.test(node.name?.text ?? '');
  return node?.type === 'TestCommand' || node?.type === 'ArithmeticCommand' || node?.type === 'Pipeline';
}

function walkIf(shell: Shell, node: If): Outcome {
  const outcomes: Outcome[] = [];
  let untaken = shell.state;
  let taken = killed(shell.state);
  for (const { clause, then } of [node, ...node.elif]) {
    const test = walkBranch(shell, untaken, taken, clause);
    outcomes.push(walkBranch(shell, test.ok, taken.dead ? test.fail : taken, then));
    untaken = test.fail;
    if (taken.dead) taken = test.ok;
  }
  outcomes.push(node.else ? walkBranch(shell, untaken, taken, node.else) : success(untaken));
  return outcomes.reduce(joinOutcomes);
}

function walkCase(shell: Shell, node: Case): Outcome {
  shell.moveTo(node.word);
  shell.expanded = [];
  const subject = expandText(shell, node.word);
  const variables = shell.expanded;
  const outcomes: Outcome[] = [];
  let untaken = shell.state;
  let fallingThrough: State | undefined;
  for (const item of node.items) {
    const test = shell.explore(() => {
      shell.state = untaken;
      shell.expanded = [...variables];
      const results = item.pattern.map((pattern) => matchesPattern(shell, subject, expandPattern(shell, pattern)));
      return decided(shell, results.includes(true) || (results.includes(undefined) ? undefined : false));
    });
    const entry = fallingThrough ? join(test.ok, fallingThrough) : test.ok;
    const body = isKnown(subject)
      ? walkBranch(shell, entry, test.fail, item.body)
      : shell.conditionally(() => walkFrom(shell, entry, item.body));
    fallingThrough = item.terminator === ';&' ? afterwards(body) : undefined;
    untaken = item.terminator === ';;&' ? join(test.fail, afterwards(body)) : test.fail;
    outcomes.push(body);
  }
  return outcomes.reduce(joinOutcomes, success(untaken));
}
