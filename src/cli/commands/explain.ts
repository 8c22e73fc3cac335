import { analyze, analyzeArgv } from '../../analysis/analyze.ts';
import { hostFileSystem } from '../../host/file-system.ts';
import { loadPolicy } from '../../host/policy/load.ts';
import { combineSandboxes } from '../../policy/sandbox.ts';
import { showAnalysis } from '../analysis-tree.ts';
import { readArguments, readSubject } from '../arguments.ts';
import { painterFor } from '../colour.ts';
import type { Caller } from '../command.ts';
import { readSandbox, SANDBOX_HELP, SANDBOX_OPTIONS } from '../sandbox-options.ts';

export const help = `
Usage: guard explain [OPTIONS] -- CMD

Shows what CMD is predicted to start, without running it: each program with its
arguments, files and scope, and each hole, where an exec would be refused.
It uses this environment and these files, as guard run does.

Options:
  --json                print the whole analysis, as guard verify --analysis reads it
${SANDBOX_HELP}

What cannot be known shows as <text> (within one argument), <words> (any number of
arguments), <number> or <name> (a temporary file's name).

Examples:
  guard explain -- 'find . -name "*.o" | xargs rm'
  guard explain -- 'ls; $(rev <<<di)'
  guard explain --json -- npm test
`;

export async function main(args: readonly string[], caller: Caller): Promise<number> {
  const { options, words } = readArguments(args, { json: 'flag', ...SANDBOX_OPTIONS });
  const subject = readSubject(words);
  const { cwd, env } = caller;
  const fs = hostFileSystem();
  const settings = combineSandboxes([(await loadPolicy({ cwd, env })).sandbox, readSandbox(options, caller)]);
  const containment = settings.enabled
    ? new (await import('../../run/containment.ts')).Containment(settings, undefined, { cwd, env, fs })
    : undefined;
  const world = { cwd, env: containment?.env ?? env, fs };
  const analysis = 'source' in subject ? analyze(subject.source, world) : analyzeArgv(subject, world);
  const sandbox = containment?.sandbox?.plan(analysis);
  if (options.json) {
    caller.out(`${JSON.stringify({ version: 1, ...analysis, sandbox })}\n`);
    return 0;
  }
  const paint = painterFor(caller);
  caller.out(showAnalysis(analysis, paint));
  if (sandbox) caller.out((await import('../sandbox-listing.ts')).showSandbox(sandbox, paint));
  return 0;
}
