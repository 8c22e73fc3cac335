import { analyze, analyzeArgv } from '../../analysis/analyze.ts';
import { hostFileSystem } from '../../host/file-system.ts';
import { showAnalysis } from '../analysis-tree.ts';
import { readArguments, readSubject } from '../arguments.ts';
import { painterFor } from '../colour.ts';
import type { Caller } from '../command.ts';

export const help = `
Usage: guard explain [--json] -- CMD

Shows what CMD is predicted to start, without running it: each program with its
arguments, files and scope, and each hole, where an exec would be refused.
It uses this environment and these files, as guard run does.

Options:
  --json   print the whole analysis, in the format that guard verify --analysis reads

What cannot be known shows as <text> (within one argument), <words> (any number of
arguments), <number> or <name> (a temporary file's name).

Examples:
  guard explain -- 'find . -name "*.o" | xargs rm'
  guard explain -- 'ls; $(rev <<<di)'
  guard explain --json -- npm test
`;

export function main(args: readonly string[], caller: Caller): number {
  const { options, words } = readArguments(args, { json: 'flag' });
  const subject = readSubject(words);
  const world = { cwd: caller.cwd, env: caller.env, fs: hostFileSystem() };
  const analysis = 'source' in subject ? analyze(subject.source, world) : analyzeArgv(subject, world);
  caller.out(
    options.json ? `${JSON.stringify({ version: 1, ...analysis })}\n` : showAnalysis(analysis, painterFor(caller)),
  );
  return 0;
}
