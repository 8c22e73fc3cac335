import type { Invocation } from '../../analysis/types.ts';
import { setOf } from '../../policy/guards/names.ts';
import { baseName, directoryName, resolvePath } from '../../programs/paths.ts';
import { showWord, type Word } from '../../programs/word.ts';
import type { Sighting } from '../sighting.ts';

const SHELLS = setOf('sh bash dash ash zsh ksh mksh fish csh tcsh');
const INTERPRETERS = setOf('node python perl ruby php lua awk deno bun tclsh');
/** An interpreter's options whose value is its program, and those that load code before that. */
const CODE_OPTIONS = setOf('-c -e -E -m -p --eval --print --file --source --run');
const LOADING_OPTIONS = setOf('-r -M --require --import --loader');
/** One program, by the names that it has on different systems. */
const USUAL_NAMES: Readonly<Record<string, string>> = {
  dash: 'sh',
  ash: 'sh',
  gawk: 'awk',
  mawk: 'awk',
  gmake: 'make',
};

/** How the lock file spells an exec. */
export interface ExecName {
  /** The program and its subcommands, or an interpreter and what it runs. Other arguments vary too much to pin. */
  readonly entry: string;
  /** What its own children are filed under. A shell on a string and a wrapper have none: they act for their parent. */
  readonly starter?: string;
}

export function nameOf(seen: Sighting, portable: (text: string) => string): ExecName {
  const { subject } = seen;
  const file = (path: string): string => spellFile(resolvePath(seen.exec.cwd, path), portable);
  const kind = usualName(subject.program);
  const program = subject.identity.place === 'local' ? file(seen.path) : kind;
  const isShell = SHELLS.has(kind);
  if (!isShell && !INTERPRETERS.has(kind)) {
    const entry = [program, ...subject.subcommands.map(portable)].join(' ');
    return { entry, starter: subject.scope === 'wrapper' ? undefined : program };
  }

  const spell = (word: Word): string => {
    const text = showWord(word);
    return seen.fs.stat(resolvePath(seen.exec.cwd, text))?.kind === 'file' ? file(text) : portable(text);
  };
  const entry = [program, ...codeWords(subject, isShell, spell)].join(' ');
  const isOnText = subject.options.some(({ name }) => name === '-c') || subject.scope === 'inline';
  return { entry, starter: isOnText ? (isShell ? undefined : program) : entry };
}

/** The arguments that say which code a shell or an interpreter runs. */
function codeWords({ options, operands }: Invocation, isShell: boolean, spell: (word: Word) => string): string[] {
  const isCode = (name: string): boolean => (isShell ? name === '-c' : CODE_OPTIONS.has(name));
  const kept = options.filter(({ name }) => isCode(name) || (!isShell && LOADING_OPTIONS.has(name)));
  const words = kept.flatMap(({ name, value }) => (value === undefined ? [name] : [name, spell(value)]));
  const hasProgram = kept.some(({ name, value }) => isCode(name) && value !== undefined);
  return hasProgram ? words : [...words, ...operands.slice(0, 1).map(spell)];
}

/** A file in a temporary directory of its own keeps its name, as Go's test programs have a steady one. */
function spellFile(path: string, portable: (text: string) => string): string {
  const spelled = portable(path);
  const isNested = spelled === '<tmp>' && portable(directoryName(directoryName(path))) === '<tmp>';
  return isNested ? `<tmp>/${portable(baseName(path))}` : spelled;
}

function usualName(program: string): string {
  const bare = program.replace(/^\w+-linux-(?:gnu|musl)\w*-/, '').replace(/-\d[\d.]*$|(?<=[a-z])\d+\.[\d.]+$/, '');
  return Object.hasOwn(USUAL_NAMES, bare) ? (USUAL_NAMES[bare] as string) : bare;
}
