import { analyzeArgv } from '../../analysis/analyze.ts';
import { hostFileSystem } from '../../host/file-system.ts';
import { loadPolicy } from '../../host/policy/load.ts';
import { type CheckResult, check } from '../../policy/check.ts';
import { decide } from '../../policy/decide.ts';
import type { Decision } from '../../policy/policy.ts';
import { sceneOf } from '../../policy/scene.ts';
import { readArguments, readSubject } from '../arguments.ts';
import { checkBatch, resultAsJson } from '../check-batch.ts';
import { DECISION_COLOURS, painterFor } from '../colour.ts';
import { type Caller, UsageError } from '../command.ts';
import { showReasons, showWarnings } from '../reasons.ts';

export const help = `
Usage: guard check [--json] [--policy FILE] -- CMD
       guard check --batch [--policy FILE]

Decides on a command without running it, using this environment and these files.

Options:
  --json          print {"decision","reasons","findings"}
  --policy FILE   add the rules of a TOML or JSON file, or the Bash permissions
                  in opencode's, aictrl's or Claude Code's settings
  --batch         read {"command","cwd"?} lines and answer each, in order

Exits 0 for allow and delegate, 3 for ask, 1 for deny and 125 for a faulty policy file.
With --batch it exits 0, or 2 if a line could not be answered.

Examples:
  guard check -- 'git status && git push --force'
  guard check --json --policy opencode.json -- 'git commit -n'
`;

const EXIT_CODES: Readonly<Record<Decision, number>> = { allow: 0, delegate: 0, ask: 3, deny: 1 };

export async function main(args: readonly string[], caller: Caller): Promise<number> {
  const { options, words } = readArguments(args, { json: 'flag', batch: 'flag', policy: 'value' });
  const file = options.policy && caller.resolve(options.policy);
  if (options.batch) {
    if (words.length > 0) throw new UsageError('--batch reads its commands from standard input');
    return checkBatch(caller, file);
  }
  const result = await checkSubject(readSubject(words), caller, file);
  const { decision, reasons } = result;
  const paint = painterFor(caller);
  caller.out(
    options.json
      ? resultAsJson(result)
      : `${paint(DECISION_COLOURS[decision], decision)}\n${showReasons(reasons, paint)}`,
  );
  return EXIT_CODES[decision];
}

async function checkSubject(
  subject: ReturnType<typeof readSubject<string>>,
  caller: Caller,
  file?: string,
): Promise<CheckResult> {
  const { cwd, env } = caller;
  const policy = await loadPolicy({ cwd, env, file });
  caller.err(showWarnings(policy));
  const options = { cwd, env, fs: hostFileSystem() };
  if ('source' in subject) return check(subject.source, policy, options);
  const analysis = analyzeArgv(subject, options);
  return { ...decide(policy, sceneOf(analysis, options)), analysis };
}
