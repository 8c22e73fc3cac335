import type { Call } from '../../call.ts';
import { directoryName, resolvePath } from '../../paths.ts';
import { Recent } from '../../recent.ts';
import type { Surroundings } from '../../spec.ts';
import { isKnown, splitAssignment, unknownWord, type Word } from '../../word.ts';
import { type ConfigLine, canonicalKey, parseConfig, splitQuoted } from './config-file.ts';
import type { Repository } from './repository.ts';
import { knownVariable, originOf, variable } from './variables.ts';

export interface Setting {
  readonly key: string;
  readonly value: Word;
  /** The file or inherited variable that it comes from; missing when the command's own text gives it. */
  readonly origin?: string;
  /** It comes through an `includeIf`, which may not apply. */
  readonly conditional?: boolean;
}

/** Git gives up at this depth too. */
const MAX_INCLUDE_DEPTH = 10;
const MAX_FILES = 200;
const INCLUDE_KEY = /^include(if\..*)?\.path$/s;

const parsedFiles = new Recent<readonly ConfigLine[]>(32);

/** Every setting that one git process sees, the weakest first. */
export class Configuration {
  readonly settings: Setting[] = [];
  /** The command gives a setting whose name is not known. */
  hasUnknownKey = false;
  /** Some file's text is not known, or was left unread. */
  incomplete = false;
  private filesRead = 0;

  constructor(
    private readonly surroundings: Surroundings,
    repository: Repository | undefined,
    globals?: Call,
  ) {
    if (surroundings.fs) for (const path of this.standardFiles(repository)) this.addFile(path, 0, false);
    if (repository && this.all('extensions.worktreeconfig').some(({ value }) => !isFalse(value))) {
      this.addFile(`${repository.gitDirectory}/config.worktree`, 0, false);
    }
    this.addEnvironment();
    for (const { name, value } of globals?.options ?? []) {
      if (value !== undefined && name === '-c') this.addAssignment(value);
      if (value !== undefined && name === '--config-env') this.addFromVariable(value);
    }
  }

  /** The settings of a key that can be in force: the last sure one, and the conditional ones after it. */
  candidates(key: string): Setting[] {
    const all = this.all(key);
    const sure = all.findLastIndex((setting) => !setting.conditional);
    return sure > 0 ? all.slice(sure) : all;
  }

  all(key: string | RegExp): Setting[] {
    return this.settings.filter((setting) => (typeof key === 'string' ? setting.key === key : key.test(setting.key)));
  }

  /** Adds `key=value`, as given to `-c`. */
  addAssignment(word: Word, origin?: string): void {
    const [key, value] = splitAssignment(word) ?? [word, 'true'];
    this.add(key, value, origin);
  }

  /** Resolves a path setting, in which `~` is the home directory. */
  resolve(directory: string, path: string): string {
    const home = knownVariable(this.surroundings, 'HOME');
    return resolvePath(directory, home && /^~(\/|$)/.test(path) ? home + path.slice(1) : path);
  }

  private standardFiles(repository: Repository | undefined): Word[] {
    const { surroundings } = this;
    const home = knownVariable(surroundings, 'HOME');
    const xdg = knownVariable(surroundings, 'XDG_CONFIG_HOME') ?? (home && `${home}/.config`);
    const global = variable(surroundings, 'GIT_CONFIG_GLOBAL');
    const noSystem = knownVariable(surroundings, 'GIT_CONFIG_NOSYSTEM');
    return [
      noSystem && !isFalse(noSystem) ? undefined : (variable(surroundings, 'GIT_CONFIG_SYSTEM') ?? '/etc/gitconfig'),
      ...(global === undefined ? [xdg && `${xdg}/git/config`, home && `${home}/.gitconfig`] : [global]),
      repository && `${repository.commonDirectory}/config`,
    ].filter((path): path is Word => Boolean(path));
  }

  private addFile(path: Word, depth: number, conditional: boolean): void {
    if (!isKnown(path) || depth > MAX_INCLUDE_DEPTH || ++this.filesRead > MAX_FILES) {
      this.incomplete = true;
      return;
    }
    const text = this.surroundings.readFile(path);
    if (text === undefined) return;
    if (!isKnown(text)) this.incomplete = true;
    const known = isKnown(text) ? text : (this.surroundings.fs?.readFile(path) ?? '');
    for (const [key, value] of parsedFiles.get(known, () => parseConfig(known))) {
      this.settings.push({ key, value, origin: path, conditional });
      if (!key.startsWith('include') || !INCLUDE_KEY.test(key)) continue;
      this.addFile(this.resolve(directoryName(path), value), depth + 1, conditional || key !== 'include.path');
    }
  }

  private addEnvironment(): void {
    const { surroundings } = this;
    const count = variable(surroundings, 'GIT_CONFIG_COUNT') ?? '0';
    const parameters = variable(surroundings, 'GIT_CONFIG_PARAMETERS') ?? '';
    if (!isKnown(count) || !isKnown(parameters)) this.hasUnknownKey = true;
    for (let index = 0; index < Number(count); index++) {
      const key = variable(surroundings, `GIT_CONFIG_KEY_${index}`);
      if (key === undefined) break;
      const name = `GIT_CONFIG_VALUE_${index}`;
      this.add(key, surroundings.env(name) ?? '', originOf(surroundings, name));
    }
    if (!isKnown(parameters)) return;
    for (const word of splitQuoted(parameters))
      this.addAssignment(word, originOf(surroundings, 'GIT_CONFIG_PARAMETERS'));
  }

  private addFromVariable(word: Word): void {
    const [key, name] = splitAssignment(word) ?? [word, word];
    this.add(key, isKnown(name) ? (this.surroundings.env(name) ?? '') : unknownWord(name.why, name.from), undefined);
  }

  private add(name: Word, value: Word, origin: string | undefined): void {
    if (!isKnown(name)) {
      this.hasUnknownKey = true;
      return;
    }
    const key = canonicalKey(name);
    this.settings.push({ key, value, origin });
    if (INCLUDE_KEY.test(key))
      this.addFile(isKnown(value) ? this.resolve('/', value) : value, 1, key !== 'include.path');
  }
}

export function isFalse(value: Word): boolean {
  return isKnown(value) && /^(false|no|off|0|)$/i.test(value);
}

export function isBoolean(value: Word): boolean {
  return isFalse(value) || (isKnown(value) && /^(true|yes|on|\d+)$/i.test(value));
}
