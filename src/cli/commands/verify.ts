import { StringDecoder } from 'node:string_decoder';
import { loadPolicy } from '../../host/policy/load.ts';
import { singleQuoted } from '../../host/terminal-text.ts';
import { ExitCode } from '../../run/exit-codes.ts';
import { type Verification, type VerifyOptions, verify } from '../../run/verify.ts';
import { readArguments, readSubject } from '../arguments.ts';
import { parseRequest, readLines } from '../batch-input.ts';
import { painterFor } from '../colour.ts';
import { type Caller, UsageError } from '../command.ts';
import { readDuration } from '../duration.ts';
import { showVerification } from '../verification.ts';

export const help = `
Usage: guard verify [OPTIONS] -- CMD
       guard verify --batch [--policy FILE] [--timeout DURATION]

RUNS CMD, letting unpredicted execs through, then sets the prediction beside what ran.
The policy still holds. The command's input is empty, and its output goes to stderr.

Options:
  --json              print the comparison as JSON
  --batch             read {"command","cwd"?} lines and answer each with JSON, in order
  --analysis FILE     check this prediction instead of guard's own (see docs/verify.md)
  --policy FILE       add the rules of this file
  --on-ask refuse|run what to do when the policy asks (default: refuse)
  --timeout DURATION  kill a command and all it started after 500ms, 30s, 5m, ...

Exits 1 if any exec was unpredicted, and otherwise 0 whatever CMD's own status,
except 124 if it timed out and 126 if the policy refused it or one of its execs.

Examples:
  guard verify -- 'git log --oneline | head -3'
  guard verify --json -- 'ls; $(rev <<<di)'
  guard verify --batch --timeout 10s <commands.jsonl >results.jsonl
`;

const UNPREDICTED = 1;
const BAR_WIDTH = 30;

type Settings = (cwd: string) => Promise<VerifyOptions>;

export async function main(args: readonly string[], caller: Caller): Promise<number> {
  const table = {
    json: 'flag',
    batch: 'flag',
    analysis: 'value',
    policy: 'value',
    timeout: 'value',
    'on-ask': ['refuse', 'run'],
  } as const;
  const { options, words } = readArguments(args, table);
  const { env } = caller;
  const file = options.policy && caller.resolve(options.policy);
  const timeout = options.timeout === undefined ? undefined : readDuration('--timeout', options.timeout);
  const settings: Settings = async (cwd) => ({
    cwd,
    env,
    timeout,
    onAsk: options['on-ask'],
    policy: await loadPolicy({ cwd, env, file }),
  });
  if (options.batch) {
    if (words.length > 0 || options.analysis) throw new UsageError('--batch takes no command and no --analysis');
    return verifyBatch(caller, settings);
  }

  const subject = readSubject(words);
  const source = 'source' in subject ? subject.source : sourceOf(subject.argv);
  const analysis = options.analysis
    ? (await import('../../host/analysis-file.ts')).readAnalysisFile(caller.resolve(options.analysis), source)
    : undefined;
  const output = { onStdout: echoTo(caller), onStderr: echoTo(caller) };
  const result = await verify(source, { ...(await settings(caller.cwd)), ...output, analysis });
  caller.out(options.json ? `${JSON.stringify(result)}\n` : showVerification(result, painterFor(caller)));
  return exitCodeOf([result]);
}

async function verifyBatch(caller: Caller, settings: Settings): Promise<number> {
  const lines = [...readLines(caller)];
  const results: Verification[] = [];
  let failed = false;
  let missed = 0;
  const progress = (text: string): void => {
    if (caller.isTerminal(2)) caller.err(`\r\x1b[K${text}`);
  };
  for (const [index, { number, line }] of lines.entries()) {
    const bar = '█'.repeat((BAR_WIDTH * index) / lines.length).padEnd(BAR_WIDTH, '░');
    progress(`${bar} ${index}/${lines.length}, ${missed} with an unpredicted exec`);
    let answer: object;
    try {
      const { command, cwd } = parseRequest(line);
      const result = await verify(command, await settings(cwd ? caller.resolve(cwd) : caller.cwd));
      if (result.unpredicted.length > 0) missed++;
      results.push(result);
      answer = result;
    } catch (error) {
      failed = true;
      answer = { error: `line ${number}: ${(error as Error).message}` };
    }
    progress('');
    caller.out(`${JSON.stringify(answer)}\n`);
  }
  return failed ? ExitCode.usage : exitCodeOf(results);
}

function exitCodeOf(results: readonly Verification[]): number {
  if (results.some(({ unpredicted }) => unpredicted.length > 0)) return UNPREDICTED;
  if (results.some(({ refused }) => refused)) return ExitCode.refused;
  return results.some(({ timedOut }) => timedOut) ? ExitCode.timedOut : 0;
}

/** Source that execs exactly these words. */
function sourceOf(argv: readonly string[]): string {
  return ['exec --', ...argv.map(singleQuoted)].join(' ');
}

function echoTo(caller: Caller): (chunk: Uint8Array) => void {
  const decoder = new StringDecoder();
  return (chunk) => caller.err(decoder.write(Buffer.from(chunk)));
}
