import type { Call } from '../../call.ts';
import { directoryName, resolvePath } from '../../paths.ts';
import { Recent } from '../../recent.ts';
import type { Surroundings } from '../../spec.ts';
import { isKnown, splitAssignment, unknownWord, type Word } from '../../word.ts';
import { configurationHome, knownVariable, variable } from '../shared/variables.ts';
import { splitQuoted } from '../shared/words.ts';
import { canonicalKey, parseConfig } from './config-file.ts';
import type { Repository } from './repository.ts';
import { SettingTable } from './setting-table.ts';
import { originOf } from './variable-settings.ts';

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

/** Settings that lie together in one file, or one that is given by itself. */
interface Source extends Pick<Setting, 'origin' | 'conditional'> {
  readonly table: SettingTable;
}

/** By the file's text, so that an edit is never missed. */
const parsedFiles = new Recent<readonly SettingTable[]>(32);

/** Every setting that one git process sees, the weakest first. */
export class Configuration {
  /** The keys that the command's own text sets. */
  readonly ownKeys: string[] = [];
  /** The command gives a setting whose name is not known. */
  hasUnknownKey = false;
  /** Some file's text is not known, or was left unread. */
  incomplete = false;
  private readonly sources: Source[] = [];
  private filesRead = 0;

  constructor(
    private readonly surroundings: Surroundings,
    repository: Repository | undefined,
    globals?: Call,
  ) {
    if (surroundings.fs) this.addStandardFiles(repository);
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
    const found: Setting[] = [];
    for (const { table, origin, conditional } of this.sources) {
      const lines = table.find(key);
      if (lines) for (const line of lines) found.push({ key: line[0], value: line[1], origin, conditional });
    }
    return found;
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

  private addStandardFiles(repository: Repository | undefined): void {
    const { surroundings } = this;
    const add = (path: Word | undefined): void => {
      if (path) this.addFile(path, 0, false);
    };
    if (isFalse(knownVariable(surroundings, 'GIT_CONFIG_NOSYSTEM') ?? '')) {
      add(variable(surroundings, 'GIT_CONFIG_SYSTEM') ?? '/etc/gitconfig');
    }
    const global = variable(surroundings, 'GIT_CONFIG_GLOBAL');
    if (global === undefined) {
      const home = knownVariable(surroundings, 'HOME');
      const base = configurationHome(surroundings, home);
      add(base && `${base}/git/config`);
      add(home && `${home}/.gitconfig`);
    }
    add(global);
    add(repository && `${repository.commonDirectory}/config`);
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
    for (const table of parsedFiles.get(known, () => tablesOf(known))) {
      this.sources.push({ table, origin: path, conditional });
      const [key = '', value] = table.lines.at(-1) ?? [];
      if (!isKnown(value) || !INCLUDE_KEY.test(key)) continue;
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
    if (!isKnown(parameters) || parameters === '') return;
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
    this.sources.push({ table: new SettingTable([[key, value]]), origin });
    if (origin === undefined) this.ownKeys.push(key);
    if (INCLUDE_KEY.test(key))
      this.addFile(isKnown(value) ? this.resolve('/', value) : value, 1, key !== 'include.path');
  }
}

/** A table ends at each include, since the included settings come between it and the next. */
function tablesOf(text: string): SettingTable[] {
  const lines = parseConfig(text);
  const tables: SettingTable[] = [];
  let start = 0;
  for (const [at, [key]] of lines.entries()) {
    if (at < lines.length - 1 && !INCLUDE_KEY.test(key)) continue;
    tables.push(new SettingTable(lines.slice(start, at + 1)));
    start = at + 1;
  }
  return tables;
}

export function isFalse(value: Word): boolean {
  return isKnown(value) && /^(false|no|off|0|)$/i.test(value);
}

export function isBoolean(value: Word): boolean {
  return isFalse(value) || (isKnown(value) && /^(true|yes|on|\d+)$/i.test(value));
}
