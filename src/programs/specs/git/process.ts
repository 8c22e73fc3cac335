import type { Call } from '../../call.ts';
import type { Conduct, RunSetting } from '../../conduct.ts';
import { directoryName, resolveWord } from '../../paths.ts';
import type { Surroundings } from '../../spec.ts';
import { concat, isKnown, leadingText, type Word } from '../../word.ts';
import { workingDirectory } from '../shared/places.ts';
import { knownVariable, variable } from '../shared/variables.ts';
import { OWN_ARGUMENTS } from '../shared/words.ts';
import type { Facility } from './command.ts';
import { Configuration, type Setting } from './configuration.ts';
import { discoverRepository, openRepository, type Repository } from './repository.ts';

/** Git's `prepare_shell_cmd` execs a command with none of these itself, so `true` is then the program. */
const NEEDS_SHELL = /[|&;<>()$`\\"' \t\n*?[#~=%]/;

/** Where builds keep git's own programs, from the directory above the binary's. */
const EXEC_PATHS = ['lib/git-core', 'libexec/git-core', 'git-core'];

type ShellSetting = Parameters<Conduct['runsShell']>[1];

/** One git process: where it works, what it is configured with, and how it starts other programs. */
export class GitProcess {
  readonly facilities = new Set<Facility>();
  readonly hooks = new Set<string>();
  /** Where it works, after `-C`. */
  readonly directory: Word;
  /** Where its hooks start, when that is not the top of the work tree. */
  hookDirectory: Word | undefined;
  repository: Repository | undefined;
  configuration: Configuration;
  private childEnvironment: Pick<RunSetting, 'env'> | undefined;

  constructor(
    readonly call: Call,
    readonly conduct: Conduct,
    readonly surroundings: Surroundings,
    /** The options before the subcommand. */
    readonly globals: Call,
  ) {
    this.directory = workingDirectory(conduct, surroundings);
    this.repository = this.findRepository();
    this.configuration = new Configuration(surroundings, this.repository, globals);
  }

  /** Turns to another repository, as the far end of a fetch or push does. */
  enter(repository: Repository | undefined): void {
    this.repository = repository;
    this.configuration = new Configuration(this.surroundings, repository, this.globals);
  }

  /** The absolute form of a path argument, when that is known. */
  absolute(path: Word): string | undefined {
    const resolved = resolveWord(this.directory, path);
    return isKnown(resolved) && resolved.startsWith('/') ? resolved : undefined;
  }

  /** Predicts a command line that git hands to `sh -c`, with `args` appended. */
  runsShell({ value, origin }: Omit<Setting, 'key'>, args: readonly Word[] = [], setting?: ShellSetting): void {
    if (isKnown(value) && !NEEDS_SHELL.test(value)) {
      this.runsProgram({ value, origin }, args, setting);
      return;
    }
    if (origin === undefined) this.conduct.harmless = false;
    const code = args.length > 0 ? concat(value, ' "$@"') : value;
    this.conduct.runsShell(code, { ...this.childSetting(origin), args, ...setting });
  }

  /** Predicts a command line into which git writes the arguments, so that it always needs a shell. */
  runsLine(setting: Omit<Setting, 'key'>, args: readonly Word[]): void {
    this.runsShell({ ...setting, value: concat(setting.value, ' "$@"') }, [], { args });
  }

  /** Predicts a program that git starts with no shell. */
  runsProgram({ value, origin }: Omit<Setting, 'key'>, args = OWN_ARGUMENTS, setting?: RunSetting): void {
    if (value === '') return;
    if (origin === undefined) this.conduct.harmless = false;
    this.conduct.runsCommand([value, ...args], { ...this.childSetting(origin), ...setting });
  }

  /** Git's children start at the top of the work tree, and find git's own programs first. */
  private childSetting(origin: string | undefined): RunSetting {
    this.childEnvironment ??= { env: this.searchPathOfChildren() };
    return { optional: true, origin, ownStdin: true, cwd: this.repository?.top, env: this.childEnvironment.env };
  }

  private searchPathOfChildren(): RunSetting['env'] {
    const own = this.execPath();
    const path = this.surroundings.env('PATH');
    return own !== undefined && path !== undefined ? { PATH: concat(own, ':', path) } : undefined;
  }

  private execPath(): Word | undefined {
    const { fs } = this.surroundings;
    const given = this.globals.value('--exec-path') ?? variable(this.surroundings, 'GIT_EXEC_PATH');
    if (given || !fs) return given || undefined;
    const named = leadingText(this.call.argv[0] ?? '');
    const searched = knownVariable(this.surroundings, 'PATH')?.split(':') ?? [];
    for (const file of named.startsWith('/') ? [named] : searched.map((directory) => `${directory}/git`)) {
      const real = file.startsWith('/') ? fs.realPath(file) : undefined;
      if (real === undefined) continue;
      const prefix = directoryName(directoryName(real)).replace(/^\/$/, '');
      for (const place of EXEC_PATHS) if (fs.stat(`${prefix}/${place}`)) return `${prefix}/${place}`;
    }
    return undefined;
  }

  private findRepository(): Repository | undefined {
    const { globals, surroundings } = this;
    const { fs } = surroundings;
    const start = this.directory;
    if (!fs || !isKnown(start) || !start.startsWith('/')) return undefined;
    const named = globals.value('--git-dir') ?? variable(surroundings, 'GIT_DIR');
    const path = named === undefined ? undefined : this.absolute(named);
    const found = named === undefined ? discoverRepository(fs, start) : path && openRepository(fs, path, start);
    if (!found) return undefined;
    const tree = globals.value('--work-tree') ?? variable(surroundings, 'GIT_WORK_TREE');
    return tree === undefined ? found : { ...found, top: this.absolute(tree) };
  }
}
