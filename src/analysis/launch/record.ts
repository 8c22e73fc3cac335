import { Call } from '../../programs/call.ts';
import { Conduct, type FileUse } from '../../programs/conduct.ts';
import type { Effect } from '../../programs/effects.ts';
import type { FileAccess } from '../../programs/spec.ts';
import { isKnown, leadingText, sourcesOf, trailingText, type Word } from '../../programs/word.ts';
import { loadsCode } from '../loader-variables.ts';
import type { Draft } from '../recorder.ts';
import type { Shell } from '../shell.ts';
import { absolutePath, currentDirectory } from '../state/directory.ts';
import { throughLinks } from '../state/files.ts';
import { exportedEnvironment, summarizeValues } from '../state/read-variable.ts';
import { channelNamed, contentsIn } from '../state/streams.ts';
import { allSources, anyOf } from '../state/word-summary.ts';
import type { FileTouch, Identity, Invocation, ScopeKind } from '../types.ts';
import type { SimpleCommand } from '../walk/dispatch.ts';
import { Opened } from '../walk/redirections.ts';
import { applyFileChanges } from './file-changes.ts';
import { addCodeFlows, addFileFlows, addInputFlows } from './flows.ts';

export interface Subject {
  readonly kind: Invocation['kind'];
  readonly command: SimpleCommand;
  readonly call: Call;
  readonly conduct: Conduct;
  readonly identity: Identity;
  readonly scope: ScopeKind;
}

const ACCESS_EFFECTS: Readonly<Record<FileAccess, Effect | undefined>> = {
  read: 'fs:read',
  list: undefined,
  write: 'fs:write',
  edit: 'fs:write',
  mkdir: 'fs:write',
  delete: 'fs:delete',
  permissions: 'fs:permissions',
};

/** Adds one invocation to the analysis, with the flows into it, and notes what it does to files. */
export function record(shell: Shell, subject: Subject): Draft {
  const { kind, command, call, conduct, identity, scope } = subject;
  const { opened, argv } = command;
  const { site, state, session } = shell;
  const cwd = conduct.directory === undefined ? currentDirectory(shell) : absolutePath(shell, conduct.directory);
  const used = touchesOf(shell, conduct.files, cwd);
  const touched = opened.isRecorded || opened.files.length === 0 ? used : used.concat(opened.files);
  const { files, reads, writes } = sortOut(shell, touched);
  const isProgram = kind !== 'builtin' && kind !== 'redirect';
  const env = environmentOf(shell, command, isProgram);
  const input = isProgram ? shell.descriptors.get(0) : undefined;
  const isInstalled = identity.place === 'system' || identity.place === 'user';

  const draft = session.recorder.add({
    id: -1,
    kind,
    program: call.program,
    argv,
    argv0: command.argv0,
    shape: shapeOf(call, conduct),
    subcommands: call.subcommands,
    options: call.options,
    operands: call.operands,
    operandsBeforeSeparator: call.operandsBeforeSeparator,
    uncertain: call.uncertain,
    effects: effectsOf(shell, subject, files),
    reads,
    writes,
    files,
    harmless: conduct.harmless && isInstalled && !hasLoader(env),
    inert: conduct.inert,
    identity,
    cwd,
    env,
    variables: shell.expanded.slice(),
    stdin:
      input && (summarizeValues(contentsIn(shell, input).map(({ text }) => text)) ?? (input.isSocket ? anyOf([]) : '')),
    inputs: [],
    scope,
    helpers: conduct.helpers,
    parent: site.parent,
    via: site.via,
    remote: site.remote,
    reach: state.dead ? 'never' : site.conditional ? 'maybe' : 'always',
    origin: site.origin,
    span: shell.span,
    text: shell.text,
  });

  session.budget.spend(argv.length >> 5);
  if (!opened.isRecorded) for (const channel of opened.channels) channel.opener = draft.id;
  session.recorder.addFlows(draft, 'argument', allSources(argv));
  for (const name in env) session.recorder.addFlows(draft, 'environment', sourcesOf(env[name] as Word));
  if (input) addInputFlows(shell, draft, input, 'stdin');
  for (const file of touched) {
    if (file.access === 'read' || file.moved || (file.access === 'edit' && !file.redirect))
      addFileFlows(shell, draft, file, 'file');
  }
  for (const source of conduct.code) addCodeFlows(shell, draft, source);
  opened.isRecorded = true;
  // Nothing comes after a closed program that is the whole command.
  if (used.length > 0 && !(command.isWhole && scope === 'closed' && conduct.runs.length === 0))
    applyFileChanges(shell, draft, used);
  return draft;
}

/** Records redirections that have no simple command to belong to, if they open anything. */
export function recordRedirections(shell: Shell, opened: Opened): Draft | undefined {
  if (opened.isRecorded || opened.channels.length === 0) return undefined;
  return recordShellStep(shell, 'redirect', { argv: [], assignments: {}, opened });
}

/** The same word with one source, a `:` that takes all of its own: a value that keeps growing stays cheap. */
export function gatherSources(shell: Shell, word: Word): Word {
  if (isKnown(word)) return word;
  const command = { argv: [':', anyOf([word])], assignments: {}, opened: new Opened() };
  return { ...word, from: [recordShellStep(shell, 'builtin', command).id] };
}

/** A function that hides a program outlives the command in a shell that is kept, so nothing may vouch for it. */
export function recordHiding(shell: Shell, name: string): void {
  const command = { argv: ['function', name], assignments: {}, opened: new Opened() };
  recordShellStep(shell, 'builtin', command).harmless = false;
}

function recordShellStep(shell: Shell, kind: Subject['kind'], command: SimpleCommand): Draft {
  const conduct = new Conduct();
  conduct.harmless = true;
  const call = new Call(leadingText(command.argv[0] ?? ''), command.argv);
  return record(shell, { kind, command, call, conduct, identity: { place: 'system' }, scope: 'closed' });
}

function touchesOf(shell: Shell, uses: readonly FileUse[], cwd: Word): FileTouch[] {
  const touches: FileTouch[] = [];
  // The empty path names no file.
  for (const use of uses) if (use.path !== '') touches.push(touch(shell, use, cwd));
  return touches;
}

/** Leaves out the paths that stand for descriptors. */
function sortOut(shell: Shell, touched: readonly FileTouch[]): Pick<Draft, 'files' | 'reads' | 'writes'> {
  const files: FileTouch[] = [];
  const reads: Word[] = [];
  const writes: Word[] = [];
  for (const file of touched) {
    if (channelNamed(shell, file.resolved)) continue;
    files.push(file);
    if (file.access !== 'list') (file.access === 'read' ? reads : writes).push(file.path);
  }
  return { files, reads, writes };
}

function hasLoader(env: Readonly<Record<string, Word>>): boolean {
  for (const name in env) if (loadsCode(name, env[name])) return true;
  return false;
}

function touch(shell: Shell, use: FileUse, cwd: Word): FileTouch {
  // Deleting or replacing a link leaves its target alone, unless a slash asks for the directory.
  const followsLast = (use.access !== 'delete' && use.linkTo === undefined) || trailingText(use.path).endsWith('/');
  const resolved = throughLinks(shell, absolutePath(shell, use.path, cwd), followsLast);
  // V8 copies fields after the first far faster than it adds one to a copy.
  return { resolved, ...use };
}

function environmentOf(
  shell: Shell,
  { assignments }: SimpleCommand,
  isProgram: boolean,
): Readonly<Record<string, Word>> {
  const { loaderNames, options, callersValue } = shell.session;
  if (!isProgram || loaderNames.size === 0) return assignments;
  const exported = exportedEnvironment(shell);
  const env = { ...assignments };
  for (const name of loaderNames) {
    const value = summarizeValues(exported(name).filter((word) => word !== callersValue));
    if (value !== undefined && value !== options.env?.[name]) env[name] = value;
  }
  return env;
}

function effectsOf(
  shell: Shell,
  { kind, command: { opened }, conduct, scope }: Subject,
  files: readonly FileTouch[],
): Effect[] {
  const effects: Effect[] = conduct.effects.size > 0 ? [...conduct.effects] : [];
  for (const { access } of files) addOnce(effects, ACCESS_EFFECTS[access]);
  if (!opened.isRecorded) for (const effect of opened.effects) addOnce(effects, effect);
  if (kind === 'hole' || scope === 'open' || (scope === 'inline' && !conduct.harmless))
    addOnce(effects, 'exec:arbitrary');
  if (kind !== 'redirect' && shell.descriptors.get(1)?.isSocket) {
    addOnce(effects, 'network');
    addOnce(effects, 'network:send');
  }
  return effects;
}

function addOnce(effects: Effect[], effect: Effect | undefined): void {
  if (effect && !effects.includes(effect)) effects.push(effect);
}

function shapeOf({ program, subcommands, options, operands }: Call, { runs }: Conduct): string {
  let shape = program;
  for (const name of subcommands) shape += ` ${name}`;
  const names = options.map(({ name, value }) => (value === undefined ? name : `${name}=<v>`));
  if (names.length > 1) names.sort();
  for (let at = 0; at < names.length; at++) if (at === 0 || names[at] !== names[at - 1]) shape += ` ${names[at]}`;
  // The command that a wrapper runs has a shape of its own.
  const inner = runs.find((run) => run.kind === 'command' && run.argv.at(-1) === operands.at(-1));
  const count = operands.length - (inner?.kind === 'command' ? inner.argv.length : 0);
  for (let at = 0; at < count; at++) shape += isKnown(operands[at]) ? ' <arg>' : ' <dynamic>';
  return shape;
}
