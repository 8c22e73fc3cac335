import { baseNameOfWord } from '../../programs/paths.ts';
import { canonicalName, findSpec } from '../../programs/registry.ts';
import { isKnown, leadingText, type Word } from '../../programs/word.ts';
import type { Shell } from '../shell.ts';
import { diskPath } from '../state/directory.ts';
import { contentAt, readText, throughLinks } from '../state/files.ts';
import { DEFAULT_PATH } from '../state/special-variables.ts';
import type { Identity } from '../types.ts';
import { findProgram } from './find-program.ts';
import { placeOf } from './places.ts';
import { isShellName } from './shells.ts';

const MULTI_CALL = new Set(['busybox', 'toybox', 'coreutils']);
/** Version managers that start the tool whose name they are called by. */
const DISPATCHERS = new Set(['rustup', 'mise', 'volta-shim', 'snap', 'ccache']);
/** Claude Code's executable is also these programs, by the name that it is called by. */
const CLAUDE_CODE = /\/claude(\.exe|\/versions\/[^/]+)?$/;
const IN_CLAUDE_CODE: ReadonlyMap<Word, string> = new Map([
  ['bfs', 'find'],
  ['rg', 'rg'],
  ['ugrep', 'grep'],
]);

export interface Program {
  /** The name that its spec is found under. */
  readonly name: string;
  /** The last component of the real file's path: `dash` for `sh`. */
  readonly fileName: string;
  readonly identity: Identity;
  /** Absolute, when the file is known; as the kernel gets it. */
  readonly path: Word | undefined;
  readonly invokedAs: Word | undefined;
  /** The start of the file. */
  readonly head: string | undefined;
  /** The real file is the system's own, whatever link or copy leads to it. */
  readonly isGenuine: boolean;
}

/** What a path leads to, by the time that it is run. */
interface Target {
  /** With the command's own links followed. */
  readonly linked: Word;
  /** The command wrote it. */
  readonly isWritten: boolean;
  /** The real path of the file on disk that it is, or is a copy of. */
  readonly file: string | undefined;
  readonly fileName: string;
  readonly head: string | undefined;
  readonly isInstalled: boolean;
  /** It is a hard link to an installed program, or has the same bytes. */
  readonly isCopy: boolean;
}

/** A program is the file that a word leads to, not the word. */
export function identify(shell: Shell, word: Word, argv0: Word | undefined, usesDefaultPath?: boolean): Program {
  const { specs } = shell.session;
  const { path, invokedAs, searchPath, isShadowed } = findProgram(shell, word, usesDefaultPath);
  if (path === undefined) {
    const fileName = nameOf(word);
    const identity: Identity = { searchPath, place: isShadowed ? 'shadow' : 'system' };
    const name = canonicalName(fileName, specs);
    return { name, fileName, identity, path, invokedAs, head: undefined, isGenuine: true };
  }

  const target = targetOf(shell, path);
  const { linked, isWritten, file, fileName, head, isInstalled } = target;
  const ownPlace = isWritten || linked !== path ? 'local' : placeOf(shell, leadingText(path));
  const ownName = canonicalName(nameOf(path), specs);
  const isDispatched = isInstalled && DISPATCHERS.has(fileName) && ownName !== fileName;
  // Agents' runtimes put it in SHELL, where flock and the like find it.
  const isGuardBash = isInstalled && (fileName === 'guard-bash' || fileName === 'guard-bash-sandbox');
  const name = isGuardBash ? 'bash' : programIn(shell, target, { ownName, ownPlace, isDispatched }, argv0 ?? word);

  const isShadow = isShadowed || (ownPlace === 'user' && hasSystemNamesake(shell, nameOf(path), file));
  const isGenuine = isInstalled || target.isCopy || (ownPlace !== 'local' && file === undefined);
  const place = !isGenuine && ownPlace === 'user' ? 'local' : isShadow && ownPlace !== 'local' ? 'shadow' : ownPlace;
  const isWayIn = isGenuine && (isDispatched || head?.startsWith('#!')) && findSpec(name, specs) !== undefined;
  const standIn = isGuardBash || isWayIn || undefined;
  const identity: Identity = { file: shell.fs && !isWritten ? file : undefined, searchPath, place, standIn };
  return { name, fileName, identity, path: linked, invokedAs, head, isGenuine };
}

function targetOf(shell: Shell, path: Word): Target {
  const { fs } = shell;
  const linked = throughLinks(shell, path, true);
  const content = contentAt(shell, linked);
  const onDisk = diskPath(content ? (content.copyOf ?? '') : linked);
  const file = onDisk !== undefined && fs ? fs.realPath(onDisk) : onDisk;
  const text = content && onDisk === undefined ? readText(shell, linked) : undefined;
  const head = (text === undefined ? file && fs?.readHead(file) : leadingText(text).slice(0, 256)) || undefined;
  const isInstalled = file !== undefined && placeOf(shell, file) !== 'local';
  const original =
    file !== undefined && !isInstalled && head?.startsWith('\x7fELF') ? fs?.originalOf?.(file) : undefined;
  const fileName = nameOf(original ?? file ?? linked);
  return {
    linked,
    isWritten: content !== undefined,
    file,
    fileName,
    head,
    isInstalled,
    isCopy: original !== undefined,
  };
}

/** The system's own links (unxz, sh, cargo) mean what they are called; anybody else's mean what they lead to. */
function programIn(
  { session: { specs } }: Shell,
  { file, fileName, isInstalled }: Target,
  { ownName, ownPlace, isDispatched }: { ownName: string; ownPlace: Identity['place']; isDispatched: boolean },
  calledAs: Word,
): string {
  const builtIn = IN_CLAUDE_CODE.get(calledAs);
  if (builtIn !== undefined && CLAUDE_CODE.test(file ?? '')) return builtIn;
  if (MULTI_CALL.has(fileName)) return appletOf(calledAs);
  const realName = isDispatched ? appletOf(calledAs) : canonicalName(fileName, specs);
  if (realName === ownName) return ownName;
  const isNamed = (name: string): boolean => isShellName(name) || findSpec(name, specs) !== undefined;
  const isOwnLink = ownPlace === 'system' ? isNamed(ownName) : !isNamed(realName);
  const keepsName = ownPlace !== 'local' || !isInstalled || findSpec(ownName, specs)?.scope === 'open';
  return isOwnLink && keepsName ? ownName : realName;
}

/** A login shell's name has a dash before it. */
function appletOf(calledAs: Word): string {
  return nameOf(calledAs).replace(/^-/, '');
}

function nameOf(file: Word): string {
  const base = baseNameOfWord(file);
  return isKnown(base) ? base : '<dynamic>';
}

function hasSystemNamesake({ fs }: Shell, name: string, file: string | undefined): boolean {
  return DEFAULT_PATH.split(':').some((directory) => {
    const other = fs?.realPath(`${directory}/${name}`);
    return other !== undefined && other !== file;
  });
}
