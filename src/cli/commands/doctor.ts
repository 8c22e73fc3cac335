import { readFileSync } from 'node:fs';
import type { Diagnosis } from '../../agents/doctor/diagnosis.ts';
import { examineConfiguration, examineWiring } from '../../agents/doctor/setup.ts';
import { examineSystem } from '../../agents/doctor/system.ts';
import { trySupervision } from '../../agents/doctor/trial.ts';
import { attempt } from '../../host/regular-file.ts';
import { printable } from '../../host/terminal-text.ts';
import { expectNoWords, readArguments } from '../arguments.ts';
import { type Paint, painterFor } from '../colour.ts';
import type { Caller } from '../command.ts';

export const help = `
Usage: guard doctor [--json]

Proves by a real run that an exec is seen and that a refusal takes effect. Then reports
the kernel, Yama, seccomp, container, configuration and wiring, each problem with its fix.

Options:
  --json   print {"healthy","checks":[{"topic","status","summary","fix"?}]}

Exits 1 if there is a problem, and otherwise 0.

Examples:
  guard doctor
  guard doctor --json | jq '.checks[] | select(.fix)'
`;

const COLOURS = { ok: 'green', warning: 'yellow', problem: 'red' } as const;
const STATUS_WIDTH = 9;
const TOPIC_WIDTH = 15;

export async function main(args: readonly string[], caller: Caller): Promise<number> {
  const { options, words } = readArguments(args, { json: 'flag' });
  expectNoWords(words);
  const { cwd, env } = caller;
  const trial = await trySupervision(env);
  const checks = [
    trial,
    ...examineSystem((path) => attempt(() => readFileSync(path, 'utf8')), trial.status !== 'ok'),
    await examineConfiguration({ cwd, env }),
    ...(await examineWiring({ cwd, env })),
  ];
  const healthy = checks.every(({ status }) => status !== 'problem');
  const paint = painterFor(caller);
  caller.out(
    options.json ? `${JSON.stringify({ healthy, checks })}\n` : checks.map((each) => show(each, paint)).join(''),
  );
  return healthy ? 0 : 1;
}

function show(diagnosis: Diagnosis, paint: Paint): string {
  const { status, topic, summary } = diagnosis;
  const line = `${paint(COLOURS[status], status.padEnd(STATUS_WIDTH))}${topic.padEnd(TOPIC_WIDTH)}${printable(summary)}\n`;
  return status === 'ok' ? line : `${line}${' '.repeat(STATUS_WIDTH + TOPIC_WIDTH)}fix: ${printable(diagnosis.fix)}\n`;
}
