import { baseNameOfWord } from '../../programs/paths.ts';
import { canonicalName, findSpec } from '../../programs/registry.ts';
import { concat, isKnown, leadingText, unknownWord, type Word } from '../../programs/word.ts';
import type { Shell } from '../shell.ts';
import { absolutePath, diskPath } from '../state/directory.ts';
import { contentAt, filesMayHaveChanged, readText, throughLinks } from '../state/files.ts';
import { DEFAULT_PATH } from '../state/special-variables.ts';
import type { Slot } from '../state/state.ts';
import { wordSlot } from '../state/word-summary.ts';
import type { Identity } from '../types.ts';
import { searchPathOf } from './search-path.ts';
import { isShellName } from './shells.ts';

/** Paths given to names by `hash -p`. */
export const HASHED: Slot<Word> = wordSlot();

const SYSTEM_DIRECTORY =
  /^\/(usr|s?bin|lib(32|64)?|opt|snap|nix\/store|run\/current-system|etc\/alternatives|home\/linuxbrew)(\/|$)/;
const WORK_DIRECTORY = /^\/(usr\/src|opt\/(app|project|src|build))(\/|$)/;
const TOOL_DIRECTORY =
  /\/(\.(cargo|rustup|local|nvm|pyenv|rbenv|asdf|volta|bun|deno|fnm|sdkman|npm-global|nix-profile|conda|linuxbrew|claude\/rm-guard)|go\/bin|(mini|ana)(conda|forge)3?)\//;
const MULTI_CALL = /^(busybox|toybox|coreutils)$/;
/** Version managers that start the tool whose name they are called by. */
const DISPATCHER = /^(rustup|mise|volta-shim|snap|ccache)$/;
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
  readonly path?: Word;
  readonly invokedAs?: Word;
  /** The start of the file. */
  readonly head?: string;
  /** The real file is the system's own, whatever link or copy leads to it. */
  readonly isGenuine: boolean;
}

interface Lookup {
  readonly path?: Word;
  readonly invokedAs?: Word;
  readonly searchPath?: readonly string[];
  /** A directory that the command put on PATH, and that cannot be looked into, comes first. */
  readonly isShadowed?: boolean;
}

/** A program is the file that a word leads to, not the word. */
export function identify(shell: Shell, word: Word, argv0: Word | undefined, usesDefaultPath?: boolean): Program {
  const { specs } = shell.session;
  const isBare = isKnown(word) && !word.includes('/');
  const found: Lookup = isBare
    ? lookUp(shell, word, usesDefaultPath)
    : { path: absolutePath(shell, word), invokedAs: word };
  const { path, invokedAs, searchPath } = found;
  const nameOf = (file: Word): string => {
    const base = baseNameOfWord(file);
    return isKnown(base) ? base : '<dynamic>';
  };
  if (path === undefined) {
    const identity: Identity = { searchPath, place: found.isShadowed ? 'shadow' : 'system' };
    return { name: canonicalName(nameOf(word), specs), fileName: nameOf(word), identity, isGenuine: true };
  }

  const linked = throughLinks(shell, path, true);
  const content = contentAt(shell, linked);
  const onDisk = diskPath(content ? (content.copyOf ?? '') : linked);
  const file = onDisk === undefined ? undefined : (shell.fs?.realPath(onDisk) ?? (shell.fs ? undefined : onDisk));
  const text = content && onDisk === undefined ? readText(shell, linked) : undefined;
  const head = text === undefined ? file && shell.fs?.readHead(file) : leadingText(text).slice(0, 256) || undefined;
  const isInstalledFile = file !== undefined && placeOf(shell, file) !== 'local';
  const original =
    file !== undefined && !isInstalledFile && head?.startsWith('\x7fELF') ? shell.fs?.originalOf?.(file) : undefined;
  const ownPlace = content || linked !== path ? 'local' : placeOf(shell, leadingText(path));
  const [ownName, fileName] = [canonicalName(nameOf(path), specs), nameOf(original ?? file ?? linked)];

  const isNamed = (name: string): boolean => isShellName(name) || findSpec(name, specs) !== undefined;
  // The system's own links (unxz, sh, cargo) mean what they are called; anybody else's mean what they lead to.
  const isDispatched = isInstalledFile && DISPATCHER.test(fileName) && ownName !== fileName;
  const realName =
    MULTI_CALL.test(fileName) || isDispatched
      ? nameOf(argv0 ?? word).replace(/^-/, '')
      : canonicalName(fileName, specs);
  const isOwnLink = !MULTI_CALL.test(fileName) && (ownPlace === 'system' ? isNamed(ownName) : !isNamed(realName));
  // Agents' runtimes put it in SHELL, where flock and the like find it.
  const isGuardBash = isInstalledFile && (fileName === 'guard-bash' || fileName === 'guard-bash-sandbox');
  const name =
    (isGuardBash ? 'bash' : builtIntoClaudeCode(file, argv0 ?? word)) ??
    (isOwnLink && (ownPlace !== 'local' || !isInstalledFile || findSpec(ownName, specs)?.scope === 'open')
      ? ownName
      : realName);
  const isShadow = found.isShadowed || (ownPlace === 'user' && hasSystemNamesake(shell, nameOf(path), file));
  const isGenuine = isInstalledFile || original !== undefined || (ownPlace !== 'local' && file === undefined);
  const place = !isGenuine && ownPlace === 'user' ? 'local' : isShadow && ownPlace !== 'local' ? 'shadow' : ownPlace;
  const standIn =
    isGuardBash ||
    (isGenuine && (isDispatched || head?.startsWith('#!')) && findSpec(name, specs) !== undefined) ||
    undefined;
  const identity = { file: shell.fs && !content ? file : undefined, searchPath, place, standIn } as const;
  return { name, fileName, identity, path: linked, invokedAs, head: head || undefined, isGenuine };
}

function builtIntoClaudeCode(file: string | undefined, argv0: Word): string | undefined {
  const program = IN_CLAUDE_CODE.get(argv0);
  return program !== undefined && CLAUDE_CODE.test(file ?? '') ? program : undefined;
}

function lookUp(shell: Shell, name: string, usesDefaultPath: boolean | undefined): Lookup {
  const hashed = shell.get(HASHED, name);
  // `hash -r` or a new PATH drops an entry, so the search stays possible too.
  if (hashed !== undefined && shell.pick([true, false]))
    return { path: absolutePath(shell, hashed), invokedAs: hashed };
  const { directories, entries, isExact } = searchPathOf(shell, usesDefaultPath);
  const searchPath = isExact ? (directories as readonly string[]) : undefined;
  const isChanged = shell.session.assignedNames.has('PATH');
  if (!shell.fs && !isChanged && !shell.state.world) return { searchPath };
  let isShadowed = false;
  for (const [at, directory] of directories.entries()) {
    const path = concat(directory, directory === '/' ? '' : '/', name);
    const kind = contentAt(shell, path)?.kind;
    const known = diskPath(path);
    const stat = kind === undefined && known !== undefined ? shell.fs?.stat(known) : undefined;
    if (kind === 'file' || (stat?.kind === 'file' && stat.executable)) {
      return { path, invokedAs: concat(entries[at] || '.', '/', name), searchPath, isShadowed };
    }
    const isSystem = known !== undefined && SYSTEM_DIRECTORY.test(known);
    if (isSystem && !shell.fs) break;
    isShadowed ||= isChanged && !isSystem && (!shell.fs || known === undefined);
  }
  return { searchPath, isShadowed };
}

export function mayBeMissing(shell: Shell, name: string): boolean {
  return lookUp(shell, name, false).path === undefined;
}

/** What `command -v` prints for a program: its path, or nothing. */
export function locateProgram(shell: Shell, name: string): Word | undefined {
  if (name.includes('/')) return undefined;
  const { invokedAs, searchPath } = lookUp(shell, name, false);
  const isSettled = searchPath !== undefined && shell.fs !== undefined && !filesMayHaveChanged(shell);
  if (isSettled) return invokedAs ?? '';
  const somewhere = concat(unknownWord('substitution'), '/', name);
  return shell.fs ? shell.pick([somewhere, invokedAs ?? '']) : somewhere;
}

function placeOf(shell: Shell, path: string): Identity['place'] {
  const { cwd } = shell.session.options;
  if (!SYSTEM_DIRECTORY.test(path)) return TOOL_DIRECTORY.test(path) && isInHome(shell, path) ? 'user' : 'local';
  // A project may be checked out under /opt or /usr/src.
  const isInProject = cwd !== undefined && /^\/(opt|usr\/local\/src)\/./.test(cwd) && path.startsWith(`${cwd}/`);
  return WORK_DIRECTORY.test(path) || isInProject ? 'local' : 'system';
}

/** Tools are often installed in another account's home, or used under a changed `HOME`. */
function isInHome(shell: Shell, path: string): boolean {
  const home = path.slice(0, TOOL_DIRECTORY.exec(path)?.index);
  return home === shell.session.options.env?.HOME || /^(\/root|\/home\/[^/]+)$/.test(home);
}

function hasSystemNamesake({ fs }: Shell, name: string, file: string | undefined): boolean {
  return DEFAULT_PATH.split(':').some((directory) => {
    const other = fs?.realPath(`${directory}/${name}`);
    return other !== undefined && other !== file;
  });
}
