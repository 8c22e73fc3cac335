import { analyzeArgv } from '../analysis/analyze.ts';
import type { Analysis, Invocation } from '../analysis/types.ts';
import type { FileSystem } from '../programs/file-system.ts';
import { baseName, normalizePath, resolvePath } from '../programs/paths.ts';
import type { ExecEnvironment } from './environment.ts';
import type { Exec, PredictionSettings } from './types.ts';

/** A real exec, and what its real arguments and the files as they are now say of it. */
export class Sighting {
  readonly path: string;
  /** The last component of `path`. */
  readonly name: string;
  readonly args: readonly string[];
  readonly analysis: Analysis;
  /** The invocation for the exec itself. */
  readonly subject: Invocation;
  /** A path that leads to the file which the kernel is to load. */
  readonly #source: string;

  constructor(
    readonly exec: Exec,
    readonly environment: ExecEnvironment,
    readonly fs: FileSystem,
    specs: PredictionSettings['specs'],
  ) {
    this.path = normalizePath(exec.path);
    this.name = baseName(this.path);
    this.args = exec.argv.slice(1);
    const isSound = exec.file === undefined || this.fs.realPath(this.path) === exec.file;
    this.#source = isSound ? this.path : exec.file;
    const { spelling = '' } = exec;
    const path = isSound && spelling.includes('/') && this.isAt(spelling) ? spelling : this.#source;
    this.analysis = analyzeArgv(
      { argv: exec.argv, path },
      { cwd: exec.cwd, env: environment.variables, fs: this.fs, filesAreCurrent: true, specs },
    );
    this.subject = this.analysis.invocations[0] as Invocation;
  }

  /** The start of the file, or nothing if it cannot be read. */
  get head(): string {
    return this.fs.readHead(this.subject.identity.file ?? this.#source) ?? '';
  }

  /** True when `text`, as a path from the caller's directory, is the one being exec'd. */
  isAt(text: string): boolean {
    return resolvePath(this.exec.cwd, text) === this.path;
  }
}
