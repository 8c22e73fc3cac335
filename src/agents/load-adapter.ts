import type { RuntimeName } from '../programs/runtimes.ts';
import type { Adapter } from './adapter.ts';

/** The bundler takes in every file that the pattern fits, and only the one that is asked for is evaluated. */
export async function loadAdapter(name: RuntimeName): Promise<Adapter> {
  return (await import(`./runtimes/${name}.ts`)).adapter;
}
