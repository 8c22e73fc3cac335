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
  // The empty path names no file.
  const used = conduct.files.filter(({ path }) => path !== '').map((use) => touch(shell, use, cwd));
  const files = [
    ...used.filter(({ resolved }) => !channelNamed(shell, resolved)),
    ...(opened.isRecorded ? [] : opened.files),
  ];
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
    reads: files.filter(({ access }) => access === 'read').map(({ path }) => path),
    writes: files.filter(({ access }) => access !== 'read' && access !== 'list').map(({ path }) => path),
    files,
    harmless: conduct.harmless && isInstalled && !Object.entries(env).some(([name, value]) => loadsCode(name, value)),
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
  for (const value of Object.values(env)) session.recorder.addFlows(draft, 'environment', sourcesOf(value));
  if (input) addInputFlows(shell, draft, input, 'stdin');
  for (const file of [...used, ...(opened.isRecorded ? [] : opened.files)]) {
    if (file.access === 'read' || file.moved || (file.access === 'edit' && !file.redirect))
      addFileFlows(shell, draft, file, 'file');
  }
  for (const source of conduct.code) addCodeFlows(shell, draft, source);
  opened.isRecorded = true;
  if (used.length > 0) applyFileChanges(shell, draft, used);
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

function touch(shell: Shell, use: FileUse, cwd: Word): FileTouch {
  // Deleting or replacing a link leaves its target alone, unless a slash asks for the directory.
  const followsLast = (use.access !== 'delete' && use.linkTo === undefined) || trailingText(use.path).endsWith('/');
  return { ...use, resolved: throughLinks(shell, absolutePath(shell, use.path, cwd), followsLast) };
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
  const effects = new Set(conduct.effects);
  for (const { access } of files) {
    const effect = ACCESS_EFFECTS[access];
    if (effect) effects.add(effect);
  }
  if (!opened.isRecorded) for (const effect of opened.effects) effects.add(effect);
  if (kind === 'hole' || scope === 'open' || (scope === 'inline' && !conduct.harmless)) effects.add('exec:arbitrary');
  if (kind !== 'redirect' && shell.descriptors.get(1)?.isSocket) effects.add('network').add('network:send');
  return [...effects];
}

function shapeOf({ program, subcommands, options, operands: all }: Call, { runs }: Conduct): string {
  // The command that a wrapper runs has a shape of its own.
  const inner = runs.find((run) => run.kind === 'command' && run.argv.at(-1) === all.at(-1));
  const operands = inner?.kind === 'command' ? all.slice(0, Math.max(0, all.length - inner.argv.length)) : all;
  const names = new Set(options.map(({ name, value }) => (value === undefined ? name : `${name}=<v>`)));
  return [
    program,
    ...subcommands,
    ...[...names].sort(),
    ...operands.map((word) => (isKnown(word) ? '<arg>' : '<dynamic>')),
  ].join(' ');
}
