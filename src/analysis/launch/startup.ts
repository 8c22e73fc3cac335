import type { Call } from '../../programs/call.ts';
import type { FileSystem } from '../../programs/file-system.ts';
import { concat, isKnown, leadingText, type Word } from '../../programs/word.ts';
import type { Inheritance } from '../process.ts';
import type { Birth, Shell } from '../shell.ts';
import { absolutePath, diskPath } from '../state/directory.ts';
import { isPosix, setOption } from '../state/options.ts';
import { afterwards } from '../state/outcome.ts';
import { readScalar } from '../state/read-variable.ts';
import { SOME_TEXT } from '../state/special-variables.ts';
import { join } from '../state/state.ts';
import { withoutFinalNewlines } from '../state/streams.ts';
import { walkCode } from '../walk/code.ts';
import { expandRawText } from '../words/expand.ts';
import { expandPrompt } from '../words/operations.ts';
import { sourceFile } from './source.ts';

/** What a shell does before it reads its code: `PWD`, options from the environment, start-up files. */
export function startShell(shell: Shell, call?: Call, ownName: Word = '', seemsRemote = false): void {
  exportWorkingDirectory(shell);
  if (!shell.isDash) {
    for (const name of ['SHELLOPTS', 'BASHOPTS']) {
      const options = shell.birth.inherited(name).find(isKnown);
      for (const option of options?.split(':') ?? []) setOption(shell, option, true);
    }
    if (shell.birth.inherited('POSIXLY_CORRECT').some(isKnown)) setOption(shell, 'posix', true);
  }
  const isInteractive = call?.has('-i') ?? false;
  if (isInteractive) setOption(shell, 'expand_aliases', true);
  const inHome = (name: string): Word => concat(readScalar(shell, 'HOME') ?? '', '/', name);

  const isLogin = call?.has('-l', '--login') || leadingText(ownName).startsWith('-');
  if (isLogin && !call?.has('--noprofile')) {
    sourceFirstFound(shell, ['/etc/profile']);
    sourceFirstFound(shell, (shell.isDash ? ['.profile'] : ['.bash_profile', '.bash_login', '.profile']).map(inHome));
  } else if ((isInteractive || seemsRemote) && !isLogin && !shell.isDash && !call?.has('--norc')) {
    const before = shell.state;
    sourceFirstFound(shell, ['/etc/bash.bashrc']);
    sourceFirstFound(shell, [call?.value('--rcfile') ?? call?.value('--init-file') ?? inHome('.bashrc')]);
    // Whether a remote shell reads them is up to how Bash was built.
    if (!isInteractive) shell.state = join(before, shell.state);
  }
  if (isInteractive && !call?.has('-c')) walkPrompts(shell);
  const file =
    isInteractive === isPosix(shell) ? fromEnvironment(shell, isInteractive ? 'ENV' : 'BASH_ENV') : undefined;
  if (file === undefined || file === '') return;
  const path = isKnown(file) ? withoutFinalNewlines(expandRawText(shell, file)) : file;
  shell.state = afterwards(shell.conditionally(() => sourceFile(shell, absolutePath(shell, path), undefined)));
}

/** A value that is unknown only because no environment was given does not count. */
function fromEnvironment(shell: Shell, name: string): Word | undefined {
  const value = readScalar(shell, name);
  return isKnown(value) || (shell.session.loaderNames.has(name) && value !== shell.session.callersValue)
    ? value
    : undefined;
}

/** Few commands read `PWD`, so the disk is asked only when one does. */
function exportWorkingDirectory(shell: Shell): void {
  const { birth, fs } = shell;
  const { process, cwd, dialect } = birth;
  const inherited: Inheritance = (name) => (name === 'PWD' ? [workingDirectoryOf(birth, fs)] : birth.inherited(name));
  shell.birth = { process, inherited, cwd, dialect };
}

/** The shell keeps an inherited PWD that names its directory, and otherwise asks the kernel. */
function workingDirectoryOf({ cwd, inherited }: Birth, fs: FileSystem | undefined): Word {
  const [given] = inherited('PWD');
  if (given === cwd) return cwd;
  const known = diskPath(cwd);
  if (known === undefined) return isKnown(cwd) && cwd !== '~' ? SOME_TEXT : cwd;
  const real = fs?.realPath(known) ?? known;
  return isKnown(given) && given.startsWith('/') && fs?.realPath(given) === real ? given : real;
}

function sourceFirstFound(shell: Shell, candidates: readonly Word[]): void {
  const { fs } = shell;
  if (shell.site.remote) return;
  if (!fs || !candidates.every(isKnown)) {
    shell.birth.process.noteFileHole();
    return;
  }
  const path = candidates
    .map((candidate) => absolutePath(shell, candidate))
    .find((candidate) => isKnown(candidate) && fs.stat(candidate));
  if (path !== undefined) shell.state = afterwards(shell.conditionally(() => sourceFile(shell, path, undefined)));
}

function walkPrompts(shell: Shell): void {
  const command = fromEnvironment(shell, 'PROMPT_COMMAND');
  if (command !== undefined) shell.state = afterwards(walkCode(shell, command, 'PROMPT_COMMAND'));
  for (const name of ['PS0', 'PS1', 'PS2']) {
    const prompt = readScalar(shell, name);
    if (isKnown(prompt)) expandPrompt(shell, prompt);
  }
}
