import type { Conduct, Run } from '../../programs/conduct.ts';
import { type Interpretation, interpret } from '../../programs/interpret.ts';
import { normalizePath } from '../../programs/paths.ts';
import { findSpec } from '../../programs/registry.ts';
import type { CommandSpec } from '../../programs/spec.ts';
import {
  crossesArguments,
  isKnown,
  leadingText,
  sourcesOf,
  trailingText,
  type UnknownWord,
  unknownWord,
  type Word,
} from '../../programs/word.ts';
import { Process } from '../process.ts';
import type { Draft } from '../recorder.ts';
import type { Shell } from '../shell.ts';
import { absolutePath, diskPath } from '../state/directory.ts';
import { disturbFiles, throughLinks } from '../state/files.ts';
import { either } from '../state/outcome.ts';
import { join } from '../state/state.ts';
import { emit, mayConsume } from '../state/streams.ts';
import { sameWord } from '../state/word-summary.ts';
import type { ScopeKind } from '../types.ts';
import type { SimpleCommand } from '../walk/dispatch.ts';
import { Opened } from '../walk/redirections.ts';
import { runToExit } from '../walk/subshells.ts';
import { asOneWord } from '../words/segments.ts';
import { identify, type Program } from './identity.ts';
import { placeOf } from './places.ts';
import { record } from './record.ts';
import { launchScript, shellInterpreterOf } from './scripts.ts';
import { isShellName, launchShell } from './shells.ts';
import { spawn } from './spawn.ts';
import { surroundingsOf } from './surroundings.ts';

const NO_SPEC: CommandSpec = { scope: 'open', syntax: { noAbbreviations: true } };

/** Records a program, and walks whatever it is known to start. */
export function launchProgram(shell: Shell, written: SimpleCommand): Draft {
  shell.session.budget.spend();
  const word = commandWordOf(shell, written.argv[0] ?? '');
  if (word === undefined) return recordHole(shell, written);
  const command = word === written.argv[0] ? written : { ...written, argv: [word, ...written.argv.slice(1)] };
  const program = identify(
    shell,
    command.file ?? word,
    command.argv0 ?? (command.file && word),
    command.usesDefaultPath,
  );
  const launch = (): Draft =>
    shell.nested(() => {
      if (program.isGenuine && isShellName(program.name)) return launchShell(shell, command, program);
      const interpreter = program.isGenuine ? undefined : shellInterpreterOf(program);
      return interpreter ? launchScript(shell, command, program, interpreter) : launchBySpec(shell, command, program);
    });
  return program.name === shell.site.standsFor ? shell.at({ origin: undefined }, launch) : launch();
}

/** The word as one path, if enough of it is known to hold an exec to: at least the name, or the form of it. */
function commandWordOf(shell: Shell, word: Word): Word | undefined {
  if (isKnown(word)) return word;
  const found = asFoundProgram(shell, word);
  if (found) return found;
  const path = crossesArguments(word)
    ? asOneWord({ ...word, why: word.why === 'glob' ? 'variable' : word.why })
    : { ...word, splits: false };
  if (isKnown(path) || trailingText(path).includes('/')) return path;
  const lastSlash = path.pieces.findLastIndex((piece) => typeof piece === 'string' && piece.includes('/'));
  const nameGaps = path.pieces.slice(lastSlash + 1).filter((piece) => typeof piece !== 'string');
  if (lastSlash < 0 || /^\/(usr|s?bin)\//.test(leadingText(word))) return undefined;
  // A loop over the project's own files, as in `for t in tests/*.sh; do "$t"; done`.
  const isLoopedOver = word.why === 'glob' && (!word.splits || crossesArguments(word));
  return isLoopedOver || nameGaps.every(({ fits }) => fits === 'number' || fits === 'name') ? path : undefined;
}

/** One of the project's own files, as in `find tests -executable -exec {} \;`. The directory itself cannot be run. */
function asFoundProgram(shell: Shell, word: UnknownWord): Word | undefined {
  const [lead, gap, ...rest] = word.pieces;
  if (typeof lead !== 'string' || typeof gap !== 'object' || gap.foundBelow === undefined || word.splits)
    return undefined;
  if (normalizePath(lead) !== normalizePath(gap.foundBelow) || !rest.every((piece) => typeof piece === 'string'))
    return undefined;
  if (holdsInstalledPrograms(shell, lead)) return undefined;
  return { ...word, pieces: [lead.endsWith('/') ? lead : `${lead}/`, gap, ...rest] };
}

function holdsInstalledPrograms(shell: Shell, directory: string): boolean {
  const path = diskPath(throughLinks(shell, absolutePath(shell, directory), true));
  return path !== undefined && placeOf(shell, `${shell.fs?.realPath(path) ?? path}/`) !== 'local';
}

function recordHole(shell: Shell, command: SimpleCommand): Draft {
  const [word = '', ...args] = command.argv;
  const { call, conduct } = interpret('<dynamic>', NO_SPEC, command.argv, surroundingsOf(shell));
  conduct.inert = false;
  conduct.code.push({ in: 'word', word });
  const draft = record(shell, { kind: 'hole', command, call, conduct, identity: { place: 'local' }, scope: 'closed' });
  const origin = isPrintedByOwnText(shell, word) ? undefined : shell.site.origin;
  shell.at({ origin }, () => shell.report('dynamic-command', 'the command word is not known'));
  leaveUnknownTraces(shell, draft, unknownWord('program'));
  // An unquoted word may be empty, and then the next one is the command.
  const mayVanish = !isKnown(word) && word.splits && word.pieces.length === 1 && word.why !== 'glob';
  if (mayVanish && isKnown(args[0]) && findSpec(args[0], shell.session.specs))
    launchProgram(shell, { ...command, argv: args });
  return draft;
}

/** A start-up function that runs its arguments, as `retry "$@"` does, must not pass the command's hole off as a file's. */
function isPrintedByOwnText({ session, frames }: Shell, word: Word): boolean {
  if (!frames.some(({ definition }) => definition?.isFromStartUp)) return false;
  return sourcesOf(word).some((id) => session.recorder.invocations[id]?.origin === undefined);
}

/** Reads the arguments by the spec of the program's name. Only the installed program is trusted to keep to it. */
export function interpretProgram(shell: Shell, command: SimpleCommand, program: Program): Interpretation {
  const spec = findSpec(program.name, shell.session.specs) ?? NO_SPEC;
  const reading = interpret(program.name, spec, command.argv, surroundingsOf(shell));
  // A name that the command's own PATH does not find yet may be anything by the time it runs.
  if (program.path === undefined && shell.fs && shell.session.assignedNames.has('PATH'))
    reading.conduct.harmless = false;
  if (!program.isGenuine && program.path !== undefined) {
    reading.conduct.scope = 'open';
    reading.conduct.code.push({ in: 'file', path: program.path });
  }
  return reading;
}

function launchBySpec(shell: Shell, command: SimpleCommand, program: Program): Draft {
  const { call, conduct } = interpretProgram(shell, command, program);
  const kind = command.isEmbedded ? 'embedded' : 'program';
  const scope = isExported(shell, 'LD_PRELOAD') || isExported(shell, 'LD_AUDIT') ? 'open' : scopeOf(conduct);
  const draft = record(shell, { kind, command, call, conduct, identity: program.identity, scope });
  if (conduct.forksWithoutEnd) shell.report('fork-bomb', 'inline code forks without end');
  if (conduct.holes.length + conduct.runs.length > 0) startRuns(shell, draft, conduct, command);

  const changesFiles = conduct.effects.has('git:write') || conduct.effects.has('package:install');
  if (scope === 'open' || (scope === 'inline' && !conduct.harmless) || changesFiles) disturbFiles(shell, draft.id);
  leaveUnknownTraces(shell, draft, conduct.prints ?? unknownWord('program'));
  return draft;
}

function isExported(shell: Shell, loader: string): boolean {
  return shell.session.loaderNames.has(loader) && isKnown(surroundingsOf(shell).exported(loader) || undefined);
}

function startRuns(shell: Shell, draft: Draft, { holes, runs, scope, code }: Conduct, command: SimpleCommand): void {
  const startedByFile = shell.site.origin !== undefined;
  const process = new Process(shell.birth.process, { isShell: false, isScript: false, startedByFile });
  for (const message of holes) spawn(shell, draft, process).report('dynamic-code', message);
  for (const run of runs) if (!isRepeat(shell, draft, run)) startRun(shell, draft, process, run, command);
  if (process.isOpen) draft.scope = 'open';
  // An open program that is told to run a computed command, as by `npx "$x"`, would let its exec pass.
  else if (scope === 'open' && code.length === 0 && !process.isComplete && hasHoleBelow(shell, draft))
    draft.scope = 'wrapper';
}

function hasHoleBelow({ session: { recorder } }: Shell, draft: Draft): boolean {
  const family = new Set([draft.id]);
  for (const { id, parent = -1, kind, origin, remote } of recorder.invocations.slice(draft.id + 1)) {
    if (!family.has(parent)) continue;
    if (kind === 'hole' && origin === undefined && !remote) return true;
    family.add(id);
  }
  return false;
}

/** Configuration may start the very program that reads it, which then finds the same thing to run again. */
function isRepeat({ session: { recorder } }: Shell, draft: Draft, { origin }: Run): boolean {
  let repeats = 0;
  for (
    let above: Draft | undefined = draft;
    above && origin !== undefined;
    above = recorder.invocations[above.parent ?? -1]
  ) {
    if (above.origin === origin && above.shape === draft.shape && sameWord(above.argv.at(-1), draft.argv.at(-1)))
      repeats++;
  }
  return repeats > 1;
}

function scopeOf({ scope, runs, helpers }: Conduct): ScopeKind {
  if (scope !== 'closed') return scope;
  return helpers.length > 0 ? 'helpers' : runs.some(({ remote }) => !remote) ? 'wrapper' : 'closed';
}

/** A program may read any of its input and write to any descriptor that it was given. */
export function leaveUnknownTraces(shell: Shell, draft: Draft, output: Word): void {
  if (shell.descriptors.size === 0) return;
  const input = shell.descriptors.get(0);
  if (input) mayConsume(shell, input);
  emit(shell, output, draft.id);
  emit(shell, unknownWord('program'), draft.id, 2);
}

export function startRun(shell: Shell, draft: Draft, process: Process, run: Run, outer: SimpleCommand): Draft {
  const child = spawn(shell, draft, process, outer.clearsEnvironment ? { environment: 'cleared', ...run } : run);
  const assignments = Object.fromEntries(
    Object.entries(run.env ?? {}).filter((entry): entry is [string, Word] => entry[1] !== undefined),
  );
  const shellArgs = run.kind === 'shell' && run.args ? ['sh', ...run.args] : [];
  const command: SimpleCommand = {
    argv: run.kind === 'command' ? run.argv : ['sh', '-c', run.code, ...shellArgs],
    argv0: run.argv0,
    assignments,
    opened: new Opened(),
    isEmbedded: run.inProcess,
    isImplied: run.kind === 'shell',
  };
  const before = shell.state;
  let started = draft;
  runToExit(shell, child, () =>
    child.explore(() => {
      started = launchProgram(child, command);
      return either(child.state);
    }),
  );
  if (run.optional) shell.state = join(before, shell.state);
  return started;
}
