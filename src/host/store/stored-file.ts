import { resolve } from 'node:path';
import type { Environment } from '../../analysis/types.ts';
import { PolicyError } from '../../policy/formats/policy-error.ts';
import { stateDirectory } from '../directories.ts';
import { isPresent, readText } from '../policy/read-text.ts';
import { withLock } from './lock.ts';
import { replaceFile } from './replace-file.ts';

const VERSION = 1;

/** A JSON object in the state directory, or at an absolute path. It is read afresh each time, and costs one system call while it is missing. */
export class StoredFile<Value extends object> {
  constructor(
    private readonly name: string,
    private readonly isValid: (value: Partial<Value>) => boolean,
    /** For a file that people share and edit. */
    private readonly shared?: { parse(path: string, text: string): unknown },
  ) {}

  pathIn(env: Environment): string {
    return resolve(stateDirectory(env), this.name);
  }

  /** `undefined` when there is none. Throws when it is damaged, or from a later release. */
  read(env: Environment): Value | undefined {
    const path = this.pathIn(env);
    if (!isPresent(path)) return undefined;
    const text = readText(path);
    const { version, ...value }: Record<string, unknown> = this.shared
      ? { ...(this.shared.parse(path, text) as object) }
      : parseObject(text);
    if (typeof version === 'number' && version > VERSION) {
      throw new PolicyError(path, undefined, `has format ${version}, and this guard reads ${VERSION}; upgrade guard`);
    }
    if (version !== VERSION || !this.isValid(value as Partial<Value>)) {
      throw new PolicyError(path, undefined, 'is damaged; restore it, or delete it to start afresh');
    }
    return value as Value;
  }

  write(env: Environment, value: Value): void {
    replaceFile(
      this.pathIn(env),
      `${JSON.stringify({ version: VERSION, ...value }, undefined, 2)}\n`,
      this.shared ? 0o666 : 0o600,
    );
  }

  /** Reads, changes and writes under the lock, so that no other process's change is lost. */
  update(env: Environment, change: (value: Value | undefined) => Value): Promise<void> {
    return withLock(env, () => this.write(env, change(this.read(env))));
  }
}

/** Anything but a JSON object counts as an empty one. */
export function parseObject(text: string): Record<string, unknown> {
  try {
    return { ...JSON.parse(text) };
  } catch {
    return {};
  }
}

export function isListOf<Item>(value: unknown, isItem: (item: Partial<Item>) => boolean): boolean {
  return Array.isArray(value) && value.every((item) => item !== null && isItem(item));
}

export function isText(value: unknown): value is string {
  return typeof value === 'string';
}
