import type { Conduct, FileUse, RunSetting } from '../conduct.ts';
import { resolveWord } from '../paths.ts';
import type { FileAccess, Surroundings } from '../spec.ts';
import { concat, dropLeading, isKnown, leadingText, showWord, type Word } from '../word.ts';
import type { Use } from './language.ts';
import { FROM, isOpaque, mapValue, namedValue, originsOf, textValue, UNKNOWN, type Value } from './value.ts';

/** A shell that takes its commands from standard input. */
const BARE_SHELL = /^(\S*\/)?(ba|da|a|z|k|c|tc|fi)?sh( -\w*[^c\W])*( ?[0-2]?[<>].*)?$/;

const STANDARD_STREAM = /^\/dev\/(null|tty|std(in|out|err)|fd\/[012])$/;

/** How the interpreter was called. */
export interface Launch {
  /** Its own command word. */
  readonly program: Word;
  /** The arguments that the code receives. */
  readonly args: readonly Word[];
}

/** The world outside the interpreter: what inline code does to it is written into the conduct. */
export class Host {
  /** The interpreter's environment, with the entries that the code has set. */
  readonly environment: Value = mapValue(new Map(), FROM.environment, 'environment');
  usesSocket = false;
  redirectsStreams = false;
  private startsBareShell = false;
  private directory: Word | undefined;
  private filesRead: Word[] = [];
  private readonly holes = new Set<string>();

  constructor(
    readonly conduct: Conduct,
    private readonly surroundings: Surroundings,
    readonly launch: Launch,
  ) {}

  variable(name: Word, fallback = UNKNOWN): Value {
    if (!isKnown(name)) return UNKNOWN;
    const value = this.environment.entries?.get(name)?.word ?? this.surroundings.env(name);
    return { ...(value === undefined ? fallback : textValue(value)), variable: name };
  }

  get home(): Word {
    const { word } = this.variable('HOME');
    return isKnown(word) ? word : '~';
  }

  get cwd(): Word {
    return resolveWord(this.surroundings.cwd, this.directory ?? '.');
  }

  expandHome(path: Word): Word {
    return path === '~' || leadingText(path).startsWith('~/') ? concat(this.home, dropLeading(path, 1)) : path;
  }

  moveTo(directory: Word): void {
    const moved = resolveWord(this.cwd, directory);
    this.directory = showWord(moved).length > 4096 ? UNKNOWN.word : moved;
  }

  /** Only paths that the code spells out, at least in part, are reported. */
  touch(access: FileAccess, { word }: Value, details?: Omit<FileUse, 'access' | 'path'>): void {
    if (isKnown(word) && STANDARD_STREAM.test(word)) return;
    if (access !== 'read' || !isKnown(word)) this.conduct.harmless = false;
    const path = this.directory === undefined ? word : resolveWord(this.directory, word);
    if (isOpaque(path) || path === '' || (leadingText(path) === '' && !isGlobbed(path))) return;
    this.conduct.uses(access, path, details);
    if (access === 'read') this.filesRead.push(path);
  }

  /** Records a read, and stands for what was read. */
  read(path: Value): Value {
    if (path.word === '0' || path.word === '/dev/stdin') return namedValue('', FROM.stdin);
    this.touch('read', path);
    return namedValue('', FROM.file);
  }

  start(argv: readonly Value[], use: Use, setting?: RunSetting): void {
    const [program] = argv;
    if (!program) return;
    if (!isKnown(program.word) && !/\/[^/]+$/.test(showWord(program.word).replace(/.*>/s, ''))) {
      this.runsUnknown(program, 'starts a program whose name it computes');
      return;
    }
    const words = argv.map(({ word }) => word);
    this.noteShell(words.map(showWord).join(' '));
    if (BARE_SHELL.test(showWord(program.word))) {
      this.noteCodeOrigins(originsOf(argv.slice(0, 3)) | (use.option('input')?.origins ?? 0));
    }
    const world = this.settingOf(use);
    // An interpreter starts itself by its real path, which behind a version manager's shim is not on the PATH.
    const env = program.name === 'interpreter' ? { ...world.env, PATH: UNKNOWN.word } : world.env;
    this.conduct.runsCommand(words, { ...world, env, ...setting });
  }

  startShell(code: Value, use: Use): void {
    this.noteShell(showWord(code.word));
    if (leadingText(code.word) === '') this.runsUnknown(code, 'runs a command that it computes');
    else this.conduct.runsShell(code.word, this.settingOf(use));
  }

  /** `eval`: literal code is followed like the rest, and code read from a file makes the program open. */
  evaluate(code: Value, use: Use): Value {
    if (isKnown(code.word)) return use.engine.run(code.word);
    if (code.origins === FROM.file) {
      this.conduct.scope = 'open';
      for (const path of this.filesRead.splice(0)) this.conduct.code.push({ in: 'file', path });
    } else this.runsUnknown(code, 'evaluates code that it computes');
    return UNKNOWN;
  }

  output(origins: number): void {
    if (origins & FROM.environment) this.conduct.effects.add('env:dump');
  }

  /** Records use of the network with these data, and stands for the answer. */
  communicate(origins: number, name = 'connection'): Value {
    this.conduct.effects.add('network');
    if (origins & (FROM.environment | FROM.file | FROM.stdin)) this.conduct.effects.add('network:send');
    this.output(origins);
    return namedValue(name, FROM.network);
  }

  hole(what: string): void {
    this.holes.add(what);
  }

  /** An open program may start anything that the policy lets it, so nothing is missing from its prediction. */
  finish(): void {
    const { conduct } = this;
    const startsAny = conduct.runs.length > 0 || this.holes.size > 0;
    if (this.usesSocket && (this.startsBareShell || (this.redirectsStreams && startsAny))) {
      conduct.effects.add('exec:network-shell');
    }
    if (startsAny || conduct.forksWithoutEnd || conduct.effects.size > 0 || conduct.scope === 'open')
      conduct.harmless = false;
    if (conduct.scope === 'open')
      conduct.runs = conduct.runs.filter((run) => run.kind !== 'shell' || isKnown(run.code));
    else for (const what of this.holes) conduct.holes.push(`inline code ${what}`);
  }

  private runsUnknown(code: Value, what: string): void {
    this.noteCodeOrigins(code.origins);
    if (code.origins & FROM.stdin) this.conduct.code.push({ in: 'stdin' });
    if (!isKnown(code.word) && code.word.from.length > 0) this.conduct.code.push({ in: 'word', word: code.word });
    this.hole(what);
  }

  private noteCodeOrigins(origins: number): void {
    if (origins & FROM.network) this.conduct.effects.add('exec:fetched');
    if (origins & FROM.decoding) this.conduct.effects.add('exec:decoded');
  }

  private noteShell(command: string): void {
    this.startsBareShell ||= BARE_SHELL.test(command);
  }

  private settingOf(use: Use): RunSetting {
    const given = use.option('env');
    const directory = use.option('cwd') ?? use.option('chdir');
    const entries = [...(this.environment.entries ?? []), ...(given?.entries ?? [])];
    return {
      env: Object.fromEntries(entries.map(([name, { word }]) => [name, word])),
      environment: given && 'extended',
      cwd: directory ? resolveWord(this.cwd, directory.word) : this.directory,
      ownStdin: use.wants('input') || use.wants('stdin'),
      optional: true,
    };
  }
}

function isGlobbed(path: Word): boolean {
  return !isKnown(path) && typeof path.pieces[0] === 'object' && path.pieces[0].fits === 'glob';
}
