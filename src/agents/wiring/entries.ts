import { isDeepStrictEqual } from 'node:util';
import type { KeyPath } from '../../policy/formats/policy-error.ts';
import { isFields, valueAt } from '../fields.ts';
import type { EntryPart } from './parts.ts';
import type { Syntax } from './syntax.ts';

/** The text of one settings file, as guard's entries are put in and taken out. */
export class Entries {
  constructor(
    private readonly path: string,
    private readonly syntax: Syntax,
    public text: string,
    /** Finds guard's hook in a text. */
    private readonly signature: RegExp,
    /** The key paths that guard added, as opposed to found. Without it, all that it leaves empty count as added. */
    public added: string[] | undefined,
  ) {}

  /** Whether the user has a value of their own where the part would go. */
  isTaken(part: EntryPart): boolean {
    return part.kind !== 'item' && this.at(part.at) !== undefined && this.ownEntries(part).length === 0;
  }

  /** Guard's entries for the part, as they are now. */
  installed(part: EntryPart): unknown[] {
    return this.ownEntries(part).map((path) => this.at(path));
  }

  /** Makes guard's entry equal to the part's value, or absent. */
  settle(part: EntryPart): void {
    const { kind, at, value } = part;
    if (kind === 'header') {
      this.settleHeader(part);
      return;
    }
    if (isDeepStrictEqual(this.installed(part), value === undefined ? [] : [value])) return;
    for (const path of this.ownEntries(part).reverse()) this.remove(path);
    if (value === undefined) {
      this.prune(kind === 'item' ? at : at.slice(0, -1));
      return;
    }
    if (this.isTaken(part)) throw new Error(`${this.path}: "${at.join('.')}" is not guard's; rename it`);
    if (kind === 'item') this.insert(at, undefined, value);
    else this.insert(at.slice(0, -1), at.at(-1), value);
    if (!isDeepStrictEqual(this.installed(part), [value]))
      throw new Error(`${this.path}: cannot edit "${at.join('.')}"`);
  }

  private settleHeader({ at, value }: EntryPart): void {
    const keys = Object.keys(this.at([]) ?? {});
    if (value !== undefined && this.at(at) === undefined) {
      this.insert([], at[0], value);
      this.noteAdded(at);
    } else if (value === undefined && isDeepStrictEqual(keys, at) && this.wasAdded(at)) this.remove(at);
  }

  private ownEntries({ kind, at }: EntryPart): KeyPath[] {
    const found = this.at(at);
    const isOwn = (value: unknown): boolean => this.signature.test(JSON.stringify(value) ?? '');
    if (kind === 'shell') return typeof found === 'string' && /\/guard-bash(-sandbox)?$/.test(found) ? [at] : [];
    if (kind === 'switch') return found === undefined ? [] : [at];
    if (kind !== 'item') return isOwn(found) ? [at] : [];
    return (Array.isArray(found) ? found : []).flatMap((item, index) => {
      const hooks = valueAt(item, 'hooks');
      // The user may have put hooks of their own in guard's group.
      if (!Array.isArray(hooks) || hooks.every(isOwn)) return isOwn(item) ? [[...at, index]] : [];
      return hooks.flatMap((hook, inner) => (isOwn(hook) ? [[...at, index, 'hooks', inner]] : []));
    });
  }

  /** Makes the containers that are missing on the way. */
  private insert(at: readonly string[], key: string | undefined, value: unknown): void {
    const container = this.at(at);
    const isList = key === undefined;
    if (container === undefined && at.length > 0) {
      this.insert(at.slice(0, -1), at.at(-1), isList ? [value] : { [key]: value });
      this.noteAdded(at);
      return;
    }
    const isBlank = container === undefined || (container === null && this.path.endsWith('.yaml'));
    if (!isBlank && !(isList ? Array.isArray(container) : isFields(container))) {
      const name = at.length > 0 ? `"${at.join('.')}"` : 'its value';
      throw new Error(`${this.path}: ${name} is not ${isList ? 'a list' : 'an object'}`);
    }
    this.text = this.syntax.insert(this.text, at, key, value);
  }

  private prune(at: KeyPath): void {
    const container = this.at(at);
    if (at.length === 0 || container === undefined || Object.keys(container ?? {}).length > 0 || !this.wasAdded(at))
      return;
    this.remove(at);
    this.prune(at.slice(0, -1));
  }

  private remove(at: KeyPath): void {
    this.text = this.syntax.remove(this.text, at);
  }

  private at(path: KeyPath): unknown {
    return valueAt(this.syntax.parse(this.path, this.text), ...path);
  }

  private wasAdded(at: KeyPath): boolean {
    return this.added?.includes(at.join('.')) ?? true;
  }

  private noteAdded(at: KeyPath): void {
    this.added = [...new Set([...(this.added ?? []), at.join('.')])];
  }
}
