import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Environment } from '../../analysis/types.ts';
import { digestOf } from '../../host/digest.ts';
import { stateDirectory } from '../../host/directories.ts';
import { replaceFile } from '../../host/store/replace-file.ts';
import { firstText, itemsOf } from '../fields.ts';
import { settingIn } from '../site.ts';

/** What install had to create for one file, so that uninstall can tell it from what was there and empty. */
export interface Receipt {
  /** The outermost directory that it made, or else the file if it made that. */
  readonly created?: string;
  /** The file was there, with no value in it. */
  readonly wasBlank?: boolean;
  /** Key paths in the file. */
  readonly added: string[];
}

export function readReceipt(file: string, env: Environment): Receipt | undefined {
  const field = (key: string): unknown => settingIn([receiptPath(file, env)], key);
  if (field('version') !== 1) return undefined;
  return {
    created: firstText(field('created')),
    wasBlank: field('wasBlank') === true,
    added: itemsOf(field('added')).map(String),
  };
}

export function writeReceipt(file: string, receipt: Receipt, env: Environment): void {
  replaceFile(receiptPath(file, env), JSON.stringify({ version: 1, file, ...receipt }));
}

export function removeReceipt(file: string, env: Environment): void {
  rmSync(receiptPath(file, env), { force: true });
}

function receiptPath(file: string, env: Environment): string {
  return join(stateDirectory(env), 'wiring', digestOf(file));
}
