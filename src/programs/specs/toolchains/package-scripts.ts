import type { Conduct, RunSetting } from '../../conduct.ts';
import { baseName, directoryName, resolvePath } from '../../paths.ts';
import type { Surroundings } from '../../spec.ts';
import { concat, isKnown, type Word } from '../../word.ts';
import { workingDirectory } from '../shared/places.ts';

/** What `npm install` and `npm ci` run for the project itself, in order (npm's scripts(7)). */
export const INSTALL_SCRIPTS = [
  'preinstall',
  'install',
  'postinstall',
  'prepublish',
  'preprepare',
  'prepare',
  'postprepare',
];

/** A directory with a `package.json`. */
export class Package {
  private constructor(
    readonly directory: string,
    private readonly manifest: Readonly<Record<string, unknown>>,
    private readonly surroundings: Surroundings,
  ) {}

  static at(directory: string, surroundings: Surroundings): Package | undefined {
    const text = surroundings.readFile(resolvePath(directory, 'package.json'));
    return isKnown(text) ? new Package(directory, readManifest(text), surroundings) : undefined;
  }

  /** The package in or above the directory where the program works. */
  static nearest(conduct: Conduct, surroundings: Surroundings): Package | undefined {
    const start = workingDirectory(conduct, surroundings);
    if (!isKnown(start)) return undefined;
    for (let directory = start; ; directory = directoryName(directory)) {
      const found = Package.at(directory, surroundings);
      if (found || directory === directoryName(directory)) return found;
    }
  }

  hasScript(name: Word | undefined): boolean {
    return this.script(name) !== undefined;
  }

  /** Runs a script between its `pre` and `post` hooks. */
  runWithHooks(name: Word | undefined, args: readonly Word[], conduct: Conduct): void {
    if (!isKnown(name) || !this.hasScript(name)) return;
    this.run(`pre${name}`, [], conduct);
    this.run(name, args, conduct);
    this.run(`post${name}`, [], conduct);
  }

  run(name: Word | undefined, args: readonly Word[], conduct: Conduct): void {
    const script = this.script(name);
    if (script === undefined) return;
    conduct.runsShell(args.length > 0 ? `${script} "$@"` : script, {
      ...withLocalBinaries(this.directory, this.surroundings),
      args,
      cwd: this.directory,
      origin: resolvePath(this.directory, 'package.json'),
    });
  }

  /** The workspaces that these names or paths select, or all of them for no selector. */
  workspaces(selectors: readonly Word[]): Package[] {
    const declared = asRecord(this.manifest.workspaces).packages ?? this.manifest.workspaces;
    const patterns = Array.isArray(declared) ? declared.filter((entry) => typeof entry === 'string') : [];
    return patterns
      .flatMap((pattern) => this.expand(resolvePath(this.directory, pattern)))
      .flatMap((directory) => Package.at(directory, this.surroundings) ?? [])
      .filter((member) => selectors.length === 0 || selectors.some((selector) => this.selects(selector, member)));
  }

  private expand(pattern: string): readonly string[] {
    if (baseName(pattern) !== '*') return [pattern];
    const parent = directoryName(pattern);
    return this.surroundings.fs?.readDirectory(parent)?.map((name) => resolvePath(parent, name)) ?? [];
  }

  private selects(selector: Word, member: Package): boolean {
    if (!isKnown(selector)) return false;
    const path = resolvePath(this.directory, selector);
    return selector === member.manifest.name || path === member.directory || path === directoryName(member.directory);
  }

  private script(name: Word | undefined): string | undefined {
    const script = isKnown(name) ? asRecord(this.manifest.scripts)[name] : undefined;
    return typeof script === 'string' ? script : undefined;
  }
}

/** Runs the program of a package: `prisma` for `prisma@5` or `@scope/prisma`. */
export function runsPackageProgram(words: readonly Word[], conduct: Conduct, surroundings: Surroundings): void {
  const [first, ...args] = words;
  if (first === undefined) return;
  const program = isKnown(first) ? first.replace(/^@[^/]+\//, '').replace(/(?<=^[^/]+)@.*$/, '') : first;
  const directory = workingDirectory(conduct, surroundings);
  conduct.runsCommand([program, ...args], withLocalBinaries(directory, surroundings));
}

function withLocalBinaries(directory: Word, surroundings: Surroundings): RunSetting {
  const path = concat(directory, '/node_modules/.bin:', surroundings.env('PATH') ?? '/usr/bin:/bin');
  return { env: { PATH: path }, environment: 'extended' };
}

function asRecord(value: unknown): Readonly<Record<string, unknown>> {
  return typeof value === 'object' && value !== null ? (value as Record<string, unknown>) : {};
}

/** A manifest that is not JSON has no scripts: the package manager stops at it. */
function readManifest(text: string): Readonly<Record<string, unknown>> {
  try {
    // trim() also takes off a byte order mark.
    return asRecord(JSON.parse(text.trim()));
  } catch {
    return {};
  }
}
