import { statSync } from 'node:fs';
import type { Environment } from '../../analysis/types.ts';
import { isPresent, readText } from '../../host/policy/read-text.ts';
import { printableArgv } from '../../host/terminal-text.ts';
import { RUNTIMES, type RuntimeName, signatureOf } from '../../programs/runtimes.ts';
import type { Adapter, HookOptions, Site } from '../adapter.ts';
import { ownProgram, ownShell } from '../own-programs.ts';
import { Entries } from './entries.ts';
import type { EntryPart, FilePart, Part } from './parts.ts';
import { type Receipt, readReceipt } from './receipts.ts';
import { syntaxOf } from './syntax.ts';

/** One runtime's wiring, for the user or for a project. */
export interface Target {
  readonly runtime: RuntimeName;
  readonly adapter: Adapter;
  readonly site: Site;
  readonly isProject: boolean;
}

/** What has to happen to one file. A text of `undefined` is no file. */
export interface Change {
  readonly path: string;
  readonly before: string | undefined;
  readonly after: string | undefined;
  /** Guard's share of `before`. */
  readonly installed: string;
  readonly receipt: Receipt;
  /** The user has chosen a shell of their own here, which stays. */
  readonly keepsShell?: boolean;
}

const MAX_BYTES = 4 * 1024 * 1024;

export function hasProjectWiring(runtime: RuntimeName): boolean {
  return RUNTIMES[runtime].projectFiles.length > 0;
}

/** The changes that leave the wiring as the options ask, or without options remove it. Nothing is written. */
export async function plan(target: Target, options?: HookOptions, node = process.execPath): Promise<Change[]> {
  const parts = partsOf(target, options ?? {}, node);
  const signature = signatureOf(target.runtime);
  const changes: Change[] = [];
  for (const path of new Set(parts.map((part) => part.path))) {
    const own = parts.filter((part) => part.path === path);
    const before = isPresent(path) ? readText(path, { maxBytes: MAX_BYTES, keepsBom: true }) : undefined;
    const file = { path, before, signature, isWanted: options !== undefined, env: target.site.env };
    changes.push(own[0]?.kind === 'file' ? planFile(own[0], file) : await planEntries(own as EntryPart[], file));
  }
  return changes;
}

function partsOf(
  { runtime, adapter, site, isProject }: Target,
  { approve, supervise, sandbox }: HookOptions,
  node: string,
): readonly Part[] {
  const flags = Object.entries({ approve, supervise, sandbox }).flatMap(([name, isOn]) => (isOn ? [`--${name}`] : []));
  const words = ['hook', runtime, 'run', ...flags];
  // The runtime's PATH may have no Node, or one of the project's choosing.
  const argv = [ownProgram('guard'), `--node=${node}`, ...words];
  const shell = supervise ? ownShell(sandbox) : undefined;
  return adapter.wiring({
    ...site,
    isProject,
    argv,
    command: printableArgv(argv),
    marker: `guard ${words.join(' ')}`,
    shell,
  });
}

interface FileState {
  readonly path: string;
  readonly before: string | undefined;
  readonly signature: RegExp;
  readonly isWanted: boolean;
  readonly env: Environment;
}

function planFile({ value }: FilePart, { path, before, signature, isWanted, env }: FileState): Change {
  const isForeign = before !== undefined && !signature.test(before);
  if (isForeign && isWanted) throw new Error(`${path} is not guard's; move it away, or call guard from it`);
  const after = isForeign ? before : isWanted ? value : undefined;
  return {
    path,
    before,
    after,
    installed: isForeign ? '' : (before ?? ''),
    receipt: readReceipt(path, env) ?? { added: [] },
  };
}

async function planEntries(
  parts: readonly EntryPart[],
  { path, before, signature, isWanted, env }: FileState,
): Promise<Change> {
  const syntax = await syntaxOf(path);
  const mark = before?.startsWith('\ufeff') ? '\ufeff' : '';
  const text = (before ?? '').slice(mark.length);
  const isBlank = syntax.parse(path, text) === undefined;
  const entries = new Entries(path, syntax, text, signature, undefined);
  const own = parts.flatMap((part) => entries.installed(part));
  // A receipt outlives wiring that was removed by hand.
  const receipt = own.length > 0 ? readReceipt(path, env) : { added: [], wasBlank: isBlank && before !== undefined };
  entries.added = receipt?.added;

  const kept = parts.filter((part) => part.kind === 'shell' && entries.isTaken(part));
  const wanted = isWanted ? parts : parts.map((part) => ({ ...part, value: undefined })).reverse();
  for (const part of wanted) if (!kept.includes(part)) entries.settle(part);
  syntax.parse(path, entries.text);

  const isBare = /^(\{\})?$/.test(entries.text.trim());
  const remainder = !isWanted && receipt?.wasBlank ? entries.text.replace(/\{\}\s*$/, '') : entries.text;
  const isLeftOver = isBare && (receipt ? receipt.created !== undefined : true);
  return {
    path,
    before,
    after: entries.text === text ? before : isLeftOver ? undefined : mark + remainder,
    installed: own.length > 0 ? JSON.stringify(own) : '',
    receipt: { ...receipt, added: entries.added ?? [] },
    keepsShell: kept.length > 0,
  };
}

/** The file differs from what is wanted, if only by a script's lost execute bit. */
export function isPending({ path, before, after, installed }: Change): boolean {
  return before !== after || (installed.startsWith('#!') && (statSync(path).mode & 0o100) === 0);
}
