import type { Coproc, Pipeline } from 'unbash';
import type { Shell } from '../shell.ts';
import { mayBeOn } from '../state/options.ts';
import { afterwards, either, type Outcome, success } from '../state/outcome.ts';
import { SOME_NUMBER } from '../state/special-variables.ts';
import { join } from '../state/state.ts';
import { type Channel, closePipe, descriptorFor, openPipe, redirect } from '../state/streams.ts';
import { scalar } from '../state/variable.ts';
import { storeVariable } from '../state/write-variable.ts';
import { walkNode } from './commands.ts';
import { inSubshell } from './subshells.ts';

export function walkPipeline(shell: Shell, { commands, operators, prefixes }: Pipeline): Outcome {
  let outcome = success(shell.state);
  let input: Channel | undefined;
  for (const [index, command] of commands.entries()) {
    const isLast = index === commands.length - 1;
    const output = isLast ? undefined : openPipe(shell, `|${shell.session.keyFor(command)}`);
    const walk = (stage: Shell): Outcome => {
      if (input) redirect(stage, 0, input);
      if (output) redirect(stage, 1, output);
      if (operators[index] === '|&') redirect(stage, 2, output);
      return walkNode(stage, command);
    };
    if (commands.length === 1) return negated(walk(shell), prefixes);
    const { descriptors } = shell;
    if (isLast && mayBeOn(shell, 'lastpipe')) {
      const before = shell.state;
      const after = afterwards(walk(shell));
      // With job control on, `lastpipe` does nothing.
      shell.state = join(after, { ...before, world: after.world });
      shell.descriptors = descriptors;
    } else {
      inSubshell(shell, (stage) => {
        stage.concurrency++;
        return walk(stage);
      });
    }
    if (input) closePipe(shell, input);
    input = output;
    outcome = either(shell.state);
  }
  return negated(outcome, prefixes);
}

function negated(outcome: Outcome, prefixes: Pipeline['prefixes']): Outcome {
  const isNegated = prefixes.filter(({ type }) => type === 'Negation').length % 2 === 1;
  return isNegated ? { ok: outcome.fail, fail: outcome.ok } : outcome;
}

export function walkCoprocess(shell: Shell, node: Coproc): Outcome {
  const pipe = openPipe(shell, `|${shell.session.keyFor(node)}`, '', 'fifo');
  inSubshell(shell, (job) => {
    job.concurrency++;
    redirect(job, 0, pipe);
    redirect(job, 1, pipe);
    return walkNode(job, node.body);
  });
  const name = node.name?.value ?? 'COPROC';
  const descriptor = descriptorFor(shell, pipe);
  storeVariable(shell, name, { items: [descriptor, descriptor], flags: 'a' });
  storeVariable(shell, `${name}_PID`, scalar(SOME_NUMBER));
  return success(shell.state);
}
