import type { FileSystem } from '../../programs/file-system.ts';
import type { Surroundings } from '../../programs/spec.ts';
import { isKnown, type Word } from '../../programs/word.ts';
import type { Inheritance } from '../process.ts';
import type { Shell } from '../shell.ts';
import { absolutePath, currentDirectory } from '../state/directory.ts';
import { contentAt, filesMayHaveChanged, isStale, readText } from '../state/files.ts';
import { exportedEnvironment, summarizeValues } from '../state/read-variable.ts';
import { channelNamed, textIn } from '../state/streams.ts';
import { anyOf } from '../state/word-summary.ts';

/** What a spec may ask about. Each answer is worked out only when asked for, since asking may fork the walk. */
export function surroundingsOf(shell: Shell): Surroundings {
  return new ShellSurroundings(shell);
}

class ShellSurroundings implements Surroundings {
  private environment: Inheritance | undefined;

  constructor(private readonly shell: Shell) {}

  get cwd(): Word {
    return currentDirectory(this.shell);
  }

  get fs(): FileSystem | undefined {
    return this.shell.fs;
  }

  get stdin(): Word | undefined {
    const channel = this.shell.descriptors.get(0);
    return channel && textIn(this.shell, channel);
  }

  get isOutputRead(): boolean {
    return this.shell.descriptors.get(1)?.key !== undefined;
  }

  get filesMayHaveChanged(): boolean {
    return filesMayHaveChanged(this.shell) && !this.shell.session.options.filesAreCurrent;
  }

  readonly env = (name: string): Word | undefined => {
    this.environment ??= exportedEnvironment(this.shell);
    const values = this.environment(name);
    if (values.length === 1) return values[0];
    return this.shell.canAfford(values.length) ? this.shell.pick(values) : summarizeValues(values);
  };

  readonly exported = (name: string): Word | undefined => {
    const { assignedNames, options } = this.shell.session;
    const value = assignedNames.has(name) ? this.env(name) : undefined;
    const isCallers = isKnown(value) ? value === options.env?.[name] : value === this.shell.session.callersValue;
    return isCallers ? undefined : value;
  };

  readonly readFile = (written: Word): Word | undefined => {
    const { shell } = this;
    const path = absolutePath(shell, written);
    const named = channelNamed(shell, path);
    if (named) return named.channel && textIn(shell, named.channel);
    const content = contentAt(shell, path);
    const text = readText(shell, path);
    return content && isKnown(text) && isStale(shell, content) ? shell.pick([text, anyOf([])]) : text;
  };
}
