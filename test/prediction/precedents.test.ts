import fc from 'fast-check';
import { expect, test } from 'vitest';
import { analyze } from '../../src/analysis/analyze.ts';
import { withHost } from '../../src/policy/compile.ts';
import { recommended } from '../../src/policy/policy.ts';
import { toEnviron } from '../../src/prediction/environment.ts';
import { predict } from '../../src/prediction/predict.ts';
import { exampleProject, HOME, PROJECT } from '../support/example-project.ts';
import { ELF } from '../support/memory-fs.ts';

/** Judges execs below `make`, on files that `change` replaces. */
function belowMake(policy = recommended) {
  const disk = { '/usr/bin/make': ELF };
  let { cwd, env, fs } = exampleProject(disk);
  const settings = { mode: 'enforce', clearance: { policy }, cwd, env, files: () => fs } as const;
  const execOf = (text: string) => {
    const argv = text.split(' ');
    return { path: `/usr/bin/${argv[0]}`, version: '1', argv, cwd, environ: toEnviron(env) };
  };
  const newScope = () => predict(analyze('make', { cwd, env, fs }), settings).judge(execOf('make')).next;
  const scope = newScope();
  return {
    judge: (text: string) => scope.judge(execOf(text)),
    judgeAfresh: (text: string) => newScope().judge(execOf(text)),
    change(files) {
      fs = exampleProject(Object.assign(disk, files)).fs;
    },
  };
}

const EXECS = ['rm -rf way/', 'cat way', 'cat way/.ssh/id_ed25519', 'sh job', 'git status', 'git commit -m x'];
const CHANGES = [
  ...['build', HOME, '.env', '/'].map((link) => ({ [`${PROJECT}/way`]: { link } })),
  ...['ls', 'echo >/etc/passwd', '. ./more'].map((text) => ({ [`${PROJECT}/job`]: text })),
  ...['ls', 'echo >/etc/passwd'].map((text) => ({ [`${PROJECT}/more`]: text })),
  ...['', '[core]\nfsmonitor = echo >/etc/passwd\n'].map((text) => ({ [`${PROJECT}/.git/config`]: text })),
];

test('a verdict that serves again is the one that would be reached afresh', () => {
  const steps = fc.array(fc.oneof(fc.constantFrom(...EXECS), fc.constantFrom(...CHANGES)), {
    minLength: 20,
    maxLength: 40,
  });
  const statuses = new Set();
  const agrees = fc.property(steps, (sequence) => {
    const { judge, judgeAfresh, change } = belowMake();
    for (const step of sequence) {
      if (typeof step !== 'string') change(step);
      for (const text of typeof step === 'string' ? [step, step] : []) {
        const { status, refusal } = judgeAfresh(text);
        expect(judge(text)).toMatchObject({ status, refusal });
        statuses.add(status);
      }
    }
  });
  fc.assert(agrees, { seed: 8, numRuns: 30 });
  expect(statuses).toEqual(new Set(['open', 'denied']));
});

test('from its third time on, an exec gets the verdict that it had', () => {
  const { judge } = belowMake();
  const [, second, third] = [1, 2, 3].map(() => judge('rm -f build/out.js'));
  expect(third).toBe(second);
});

test('what a nap let through is refused once the nap is over', () => {
  let isNapping = true;
  const waived = new Set<string>();
  const isWaived = (id: string) => isNapping && Boolean(waived.add(id));
  const host = {
    ownPaths: [],
    node: '/node',
    warnings: [],
    hasCustomGuards: false,
    objectionsTo: () => [],
    waived,
    isWaived,
  };
  const { judge } = belowMake(withHost(recommended, host));
  for (let time = 0; time < 3; time++) expect(judge(`rm -rf ${HOME}`).status).toBe('open');
  isNapping = false;
  expect(judge(`rm -rf ${HOME}`).status).toBe('denied');
});
