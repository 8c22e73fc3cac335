import type { Call } from '../../programs/call.ts';
import { type CodeSource, Conduct } from '../../programs/conduct.ts';
import { isKnown, leadingText, trailingText, unknownWord, type Word } from '../../programs/word.ts';
import { Process } from '../process.ts';
import type { Draft } from '../recorder.ts';
import type { Shell } from '../shell.ts';
import { absolutePath } from '../state/directory.ts';
import { disturbFiles, readText } from '../state/files.ts';
import { setOption } from '../state/options.ts';
import { either, type Outcome } from '../state/outcome.ts';
import { channelNamed, leaveUnread, textIn } from '../state/streams.ts';
import { isSeveral, scalar, VARIABLE } from '../state/variable.ts';
import { walkCode, walkFile } from '../walk/code.ts';
import type { SimpleCommand } from '../walk/dispatch.ts';
import { runToExit } from '../walk/subshells.ts';
import { asElement, asOneWord } from '../words/segments.ts';
import type { Program } from './identity.ts';
import { applyGeneratedIdiom } from './idioms.ts';
import { leaveUnknownTraces } from './program.ts';
import { record } from './record.ts';
import { readShellArguments, runsCode } from './shell-arguments.ts';
import { spawn } from './spawn.ts';
import { startShell } from './startup.ts';

const BOURNE = new Set('sh bash rbash dash ash'.split(' '));
const FOREIGN = new Set('zsh fish ksh ksh93 mksh oksh csh tcsh yash pwsh powershell nu elvish xonsh'.split(' '));

export function isShellName(name: string): boolean {
  return BOURNE.has(name) || FOREIGN.has(name);
}

export function launchShell(shell: Shell, command: SimpleCommand, program: Program): Draft {
  const call = readShellArguments(program.name, command.argv);
  const source = codeSourceOf(call);
  const conduct = new Conduct();
  const runsNothing = !runsCode(call);
  const isForeign = FOREIGN.has(program.name);
  const path = source.in === 'file' ? absolutePath(shell, source.path) : undefined;
  const script = path !== undefined && !channelNamed(shell, path) ? path : undefined;
  if (!runsNothing) conduct.code.push(source);
  if (source.in === 'file') conduct.uses('read', source.path);
  // A shell does only what its code does, which is judged in its turn.
  conduct.harmless = runsNothing || (!isForeign && script === undefined && !call.has('-i', '-l', '--login'));

  const kind = command.isEmbedded ? 'embedded' : 'program';
  const draft = record(shell, {
    kind,
    command,
    call,
    conduct,
    identity: program.identity,
    scope: runsNothing ? 'closed' : 'shell',
  });
  if (command.isImplied) draft.implied = true;
  if (!runsNothing && !isForeign) draft.script = script;
  const process = new Process(shell.birth.process, {
    isShell: true,
    isScript: script !== undefined,
    startedByFile: shell.site.origin !== undefined,
  });
  const isBash = program.fileName.endsWith('bash') || (command.isImplied && shell.site.remote);
  const child = spawn(
    shell,
    draft,
    process,
    command.clearsEnvironment ? { environment: 'cleared' } : {},
    isBash ? 'bash' : 'dash',
  );

  if (isForeign && !runsNothing) {
    const code = source.in === 'word' ? source.word : script === undefined ? streamText(child, source) : '';
    if (script === undefined) child.report('foreign-shell', `code for ${program.name} is not read`);
    if (isKnown(code)) draft.scope = 'open';
  } else if (!runsNothing) {
    runToExit(shell, child, () =>
      child.explore(() =>
        walkShell(child, call, source, command.argv0 ?? command.argv[0] ?? 'sh', program.name === 'sh'),
      ),
    );
    if (process.isOpen) draft.scope = 'open';
  }
  if (draft.scope === 'open') disturbFiles(shell, draft.id);
  if (!process.isComplete || draft.scope !== 'shell') leaveUnknownTraces(shell, draft, unknownWord('program'));
  return draft;
}

export function codeSourceOf(call: Call): CodeSource {
  const [first] = call.operands;
  if (call.has('-c')) return { in: 'word', word: asOneWord(first ?? '') };
  if (first === undefined || call.has('-s')) return { in: 'stdin' };
  if (isKnown(first)) return { in: 'file', path: first };
  // A word that could bring its own `-c` is code; one that is plainly a path is a script.
  const isPath =
    /^[^-+]/.test(leadingText(first)) ||
    trailingText(first) !== '' ||
    first.why === 'glob' ||
    (!first.splits && call.operands.length === 1);
  const mayBeOption = !isPath && (first.splits || first.from.length > 0);
  return mayBeOption
    ? { in: 'word', word: asOneWord(first) }
    : { in: 'file', path: isSeveral(first) && first.why === 'glob' ? asElement(first) : asOneWord(first) };
}

/** Sets the parameters and options that a shell's arguments give it. */
export function applyShellArguments(shell: Shell, call: Call, ownName: Word): void {
  const source = codeSourceOf(call);
  const operands = call.operands.slice(source.in === 'word' ? 1 : 0);
  const [name = ownName, ...args] = source.in === 'stdin' ? [ownName, ...operands] : operands;
  shell.set(VARIABLE, '0', scalar(isSeveral(name) ? asElement(name) : name));
  shell.set(VARIABLE, '@', {
    items: isSeveral(name) && source.in === 'word' ? [{ ...name, pieces: [{ fits: 'words' }] }] : args,
    flags: '',
  });
  for (const { name: option, value } of call.options) {
    const optionName = value ?? option.replace(/^[-+]+/, '');
    if (isKnown(optionName)) setOption(shell, optionName, option.startsWith('-'));
  }
}

function walkShell(shell: Shell, call: Call, source: CodeSource, ownName: Word, isCalledSh: boolean): Outcome {
  applyShellArguments(shell, call, ownName);
  if (isCalledSh && !shell.isDash) setOption(shell, 'posix', true);
  startShell(shell, call, ownName);

  if (source.in === 'word') return walkCode(shell, source.word, `the code given to ${call.program}`);
  const input = shell.descriptors.get(0);
  const path = source.in === 'file' ? absolutePath(shell, source.path) : input?.path;
  if (path === undefined || channelNamed(shell, path)) {
    const code = streamText(shell, source);
    if (input && source.in === 'stdin') leaveUnread(shell, input, isKnown(code) ? unknownWord('input') : code);
    return walkCode(shell, code, `the code that ${call.program} reads`);
  }
  const text = readText(shell, path);
  if (source.in === 'file' && applyGeneratedIdiom(shell, path, text)) return either(shell.state);
  if (source.in === 'file') shell.set(VARIABLE, 'BASH_SOURCE', scalar(source.path));
  if (isKnown(path) && text !== undefined && (isKnown(text) || source.in === 'file'))
    return walkFile(shell, path, text);
  if (text !== undefined && source.in === 'file') return walkFile(shell, 'a temporary script', text);
  // A script that cannot be read yet is walked at its exec; code on standard input never is.
  if (source.in === 'file') shell.birth.process.noteFileHole();
  else shell.report('dynamic-code', `the code that ${call.program} reads is not known`);
  return either(shell.state);
}

function streamText(shell: Shell, source: CodeSource): Word {
  const channel =
    source.in === 'file' ? channelNamed(shell, absolutePath(shell, source.path))?.channel : shell.descriptors.get(0);
  return channel ? textIn(shell, channel) : unknownWord('input');
}
