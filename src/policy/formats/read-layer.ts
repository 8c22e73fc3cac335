import type { Layer } from '../layers.ts';
import { parseDocument } from './document.ts';
import { readForeign } from './foreign.ts';
import { readNative, readProject } from './native.ts';
import { InvalidEntry, PolicyError } from './policy-error.ts';

export interface PolicyFile {
  readonly path: string;
  readonly role: 'user' | 'given' | 'project';
}

/** Reads the text of one policy file, in whichever formats its role permits. */
export async function readLayer({ path, role }: PolicyFile, text: string, home: string): Promise<Layer> {
  const { value, lineOf } = await parseDocument(path, text);
  try {
    const foreign = role === 'given' ? readForeign(value, home) : undefined;
    const layer = foreign ?? (role === 'project' ? readProject(value) : readNative(value));
    return { ...layer, warnings: layer.warnings?.map((warning) => `${path}: ${warning}`) };
  } catch (error) {
    if (error instanceof InvalidEntry) throw new PolicyError(path, await lineOf(error.path), error.message);
    throw error;
  }
}
