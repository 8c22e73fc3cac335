import { chmodSync, lstatSync, mkdirSync, rmdirSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Environment } from '../../analysis/types.ts';
import { attempt } from '../../host/regular-file.ts';
import { replaceFile } from '../../host/store/replace-file.ts';
import { isWithin } from '../../programs/paths.ts';
import type { HookOptions } from '../adapter.ts';
import { type Change, isPending, plan, type Target } from './plan.ts';
import { removeReceipt, writeReceipt } from './receipts.ts';

/** Wires guard in, and returns the files that changed. Every file is parsed before any is written. */
export async function install(target: Target, options: HookOptions): Promise<string[]> {
  return apply(await plan(target, options), target.site.env, true);
}

/** Takes out what install put in, and returns the files that changed. */
export async function uninstall(target: Target): Promise<string[]> {
  return apply(await plan(target), target.site.env, false);
}

function apply(changes: readonly Change[], env: Environment, isInstalling: boolean): string[] {
  const pending = changes.filter(isPending);
  // Backwards on the way out, so that the file which needed a directory first is the last to leave it.
  for (const change of isInstalling ? pending : pending.toReversed()) {
    const { path, before, after, receipt } = change;
    if (after === undefined) remove(change);
    else {
      const made = mkdirSync(dirname(path), { recursive: true });
      replaceFile(path, after);
      if (after.startsWith('#!')) chmodSync(path, 0o755);
      const created = before === undefined ? (made ?? path) : receipt.created;
      // Without a receipt, uninstall only tidies a little more than it need.
      if (isInstalling) attempt(() => writeReceipt(path, { ...receipt, created }, env));
    }
    if (!isInstalling) attempt(() => removeReceipt(path, env));
  }
  return pending.map(({ path }) => path);
}

function remove({ path, receipt: { created = path } }: Change): void {
  // A link to settings is the user's, whatever is left in them.
  if (path.endsWith('.json') && lstatSync(path).isSymbolicLink()) replaceFile(path, '{}\n');
  else rmSync(path);
  for (let directory = dirname(path); isWithin(directory, created); directory = dirname(directory)) {
    attempt(() => rmdirSync(directory));
  }
}
