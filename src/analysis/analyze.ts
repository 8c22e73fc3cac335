import { Call } from '../programs/call.ts';
import { Conduct, type FileUse } from '../programs/conduct.ts';
import { showWord, unknownWords, type Word } from '../programs/word.ts';
import { launchProgram } from './launch/program.ts';
import { record } from './launch/record.ts';
import { CALLERS_PATH } from './launch/search-path.ts';
import { walkStartedBash } from './launch/started-bash.ts';
import { startShell } from './launch/startup.ts';
import { LIMITS, LimitReached } from './limits.ts';
import { Process } from './process.ts';
import { Session } from './session.ts';
import { Shell } from './shell.ts';
import { either, type Outcome } from './state/outcome.ts';
import { EMPTY_STATE } from './state/state.ts';
import { scalar, UNSET, VARIABLE } from './state/variable.ts';
import type { Analysis, AnalyzeOptions, ArgvSubject } from './types.ts';
import { walkSource } from './walk/code.ts';
import { Opened } from './walk/redirections.ts';
import { runToExit } from './walk/subshells.ts';

/** Every program that `bash -c source` may start, and the places where that cannot be told. */
export function analyze(source: string, options: AnalyzeOptions = {}): Analysis {
  if (typeof source !== 'string') throw new TypeError(`The source to analyse must be a string, not ${typeof source}.`);
  return runAnalysis(source, options, (shell) => {
    if (source.length > LIMITS.sourceLength)
      throw new LimitReached(`it is longer than ${LIMITS.sourceLength} characters`);
    if (source.includes('\0'))
      shell.report('parse-error', 'the command has a NUL character, which Bash cannot be given');
    if (options.bash) return walkStartedBash(shell, source, options.bash);
    const isExact = options.env !== undefined && !options.partialEnv;
    shell.set(VARIABLE, '0', scalar(isExact ? 'bash' : shell.session.callersValue));
    shell.set(VARIABLE, '@', isExact ? UNSET : { items: [unknownWords('variable')], flags: '' });
    startShell(shell);
    return walkSource(shell, source);
  });
}

/** The invocation for an argument vector, which is never parsed as Bash, and then all that it starts. */
export function analyzeArgv({ argv, path }: ArgvSubject, options: AnalyzeOptions = {}): Analysis {
  return runAnalysis(argv.join(' '), options, (shell) => {
    const words = argv.length > 0 ? argv : [''];
    launchProgram(shell, { argv: words, file: path, isWhole: true, assignments: {}, opened: new Opened() });
    return either(shell.state);
  });
}

/** One invocation for a tool that is no program, such as an agent's file editor, with what it does to files. */
export function analyzeTool(tool: string, files: readonly FileUse[], options: AnalyzeOptions = {}): Analysis {
  const argv = [tool, ...new Set(files.map(({ path }) => path))];
  return runAnalysis(argv.map(showWord).join(' '), options, (shell) => {
    const call = Object.assign(new Call(tool, argv), { operands: argv.slice(1) });
    const conduct = Object.assign(new Conduct(), { files: [...files], harmless: files.length > 0 });
    const command = { argv, assignments: {}, opened: new Opened() };
    record(shell, { kind: 'embedded', command, call, conduct, identity: { place: 'system' }, scope: 'closed' });
    return either(shell.state);
  });
}

function runAnalysis(source: string, options: AnalyzeOptions, walk: (shell: Shell) => Outcome): Analysis {
  const { cwd, env, partialEnv } = options;
  if (cwd !== undefined && !cwd.startsWith('/'))
    throw new TypeError(`cwd must be an absolute path, not ${JSON.stringify(cwd)}.`);
  const session = new Session(options);
  const inherited = (name: string): [Word | undefined] => {
    const value = env && Object.hasOwn(env, name) ? env[name] : undefined;
    if (value !== undefined || (env && !partialEnv)) return [value];
    return [name === 'PATH' ? CALLERS_PATH : session.callersValue];
  };
  const process = new Process(undefined, { isShell: true, isScript: false, startedByFile: false });
  const site = { via: [], source, remote: false, conditional: false };
  const shell = new Shell(session, { process, inherited, cwd: cwd ?? '.', dialect: 'bash' }, site, EMPTY_STATE);
  const whole = { start: 0, end: source.length };
  shell.span = whole;
  try {
    runToExit(shell, shell, () => shell.explore(() => walk(shell)));
  } catch (error) {
    // The engine's own limits, on the depth of its stack or the length of a string, count as limits too.
    if (!(error instanceof LimitReached || error instanceof RangeError)) throw error;
    Object.assign(shell, { site, span: whole });
    shell.report(
      'limit',
      `the command was not followed to its end: ${error instanceof RangeError ? 'it is too large' : error.message}`,
    );
  }
  session.recorder.finish();
  const { invocations, findings } = session.recorder;
  return {
    source,
    invocations,
    findings,
    scope: process.isOpen ? 'open' : 'shell',
    unsetVariables: [...session.unsetVariables],
    startUp: session.startUp,
  };
}
