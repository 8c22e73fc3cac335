import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { hostFileSystem } from '../../src/host/file-system.ts';
import type { CheckResult, Decision } from '../../src/index.ts';
import buildIfStale from '../../test/support/build.ts';
import { exampleProject } from '../../test/support/example-project.ts';
import { type Figure, median, none, readCorpus, share, timeInTurns } from './section.ts';

// The library as built, since tsx makes the source slower.
buildIfStale();
const { check, recommended }: typeof import('../../src/index.ts') = await import('exec-guard');

type Check = (command: string) => CheckResult;

const WANTED: Readonly<Record<string, readonly Decision[]>> = {
  allow: ['allow'],
  deny: ['deny'],
  'not-allow': ['ask', 'deny'],
  'not-deny': ['allow', 'delegate', 'ask'],
};

export async function measure(corpus: string): Promise<Figure[]> {
  const home = mkdtempSync(join(tmpdir(), 'guard-scorecard-'));
  const [cwd, env] = [join(home, 'project'), { HOME: home, PATH: '/usr/local/bin:/usr/bin:/bin' }];
  const ownEnv = process.env;
  try {
    mkdirSync(cwd);
    execFileSync('git', ['init', '--quiet', '--initial-branch=feature'], { cwd, env });
    // The peer reads its configuration through the process's environment.
    process.env = env;
    const { checkCommand } = await import('cc-safety-net/api');
    const peer = (command: string): boolean => checkCommand({ command, cwd }).kind === 'deny';
    const own: Check = (command) => check(command, recommended, { cwd, env, fs: hostFileSystem() });
    const blind: Check = (command) => check(command, recommended, { cwd, env });
    const commands = readCorpus(corpus, 'agent.jsonl').map(({ command }) => command);
    return [...shares(commands, own), ...reports(corpus, peer), ...besidePeer(commands, own, blind, peer)];
  } finally {
    process.env = ownEnv;
    rmSync(home, { recursive: true });
  }
}

function shares(commands: readonly string[], own: Check): Figure[] {
  const answers = commands.map((command) => {
    const { decision, reasons } = own(command);
    return { decision, text: `[${reasons.map(({ id }) => id).join(' ')}] ${command}` };
  });
  const figure = (wanted: Decision, target?: string, met?: (percent: number) => boolean): Figure => {
    const cases = answers.filter(({ decision }) => decision === wanted).map(({ text }) => text);
    return {
      name: `agent.jsonl: ${wanted}`,
      value: share(cases.length, commands.length),
      target: target && met ? [target, met((100 * cases.length) / commands.length)] : undefined,
      cases: wanted === 'ask' || wanted === 'deny' ? cases : [],
    };
  };
  return [
    figure('allow', 'at least 57%', (percent) => percent >= 57),
    figure('delegate'),
    figure('ask', 'at most 2%', (percent) => percent <= 2),
    figure('deny', 'at most 0.3%', (percent) => percent <= 0.3),
  ];
}

/** The rows assume a project at /home/dev/project, which exists only in memory. */
function reports(corpus: string, peerDenies: (command: string) => boolean): Figure[] {
  const rows = readCorpus<{ want: string }>(corpus, 'reports.jsonl');
  const wrong = rows.flatMap(({ command, want }) => {
    const { decision } = check(command, recommended, exampleProject());
    return WANTED[want]?.includes(decision) ? [] : [`${decision}, not ${want}: ${command}`];
  });
  const peerWrong = rows.filter(({ command, want }) => !WANTED[want]?.includes(peerDenies(command) ? 'deny' : 'allow'));
  return [
    none(`reports.jsonl: rows not as wanted, of ${rows.length}`, wrong),
    { name: 'reports.jsonl: the same for cc-safety-net', value: String(peerWrong.length) },
  ];
}

function besidePeer(
  commands: readonly string[],
  own: Check,
  blind: Check,
  peerDenies: (command: string) => boolean,
): Figure[] {
  let denied = 0;
  const [ownTimes, blindTimes, peerTimes] = timeInTurns(commands, [
    own,
    blind,
    (command) => peerDenies(command) && denied++,
  ]);
  const [ownMedian, peerMedian] = [median(ownTimes), median(peerTimes)];
  return [
    { name: 'agent.jsonl: denied by cc-safety-net', value: share(denied, commands.length) },
    { name: "median of cc-safety-net's checkCommand", value: `${peerMedian.toFixed(3)} ms` },
    { name: 'median of check, with no file system', value: `${median(blindTimes).toFixed(3)} ms` },
    {
      name: 'median of check, with the real files',
      value: `${ownMedian.toFixed(3)} ms`,
      target: ['at most a tenth of that', ownMedian <= peerMedian / 10],
    },
  ];
}
