import type { Layer } from '../../policy/layers.ts';
import { readDocument } from './document.ts';
import { readForeign } from './foreign.ts';
import type { PolicyFile } from './load.ts';
import { readNative, readProject } from './native.ts';
import { InvalidEntry, PolicyError } from './policy-error.ts';

/** Reads one policy file, in whichever formats its role permits. */
export async function readLayer({ path, role }: PolicyFile, home: string): Promise<Layer> {
  const { value, lineOf } = await readDocument(path);
  try {
    if (role === 'project') return readProject(value);
    return (role === 'given' ? readForeign(value, home) : undefined) ?? readNative(value);
  } catch (error) {
    if (error instanceof InvalidEntry) throw new PolicyError(path, await lineOf(error.path), error.message);
    throw error;
  }
}
