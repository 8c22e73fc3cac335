import type { Invocation } from '../../analysis/types.ts';
import type { Word } from '../../programs/word.ts';

/** One of these options is given. They go by their canonical names. */
export function has({ options }: Invocation, ...names: readonly string[]): boolean {
  return options.some(({ name }) => names.includes(name));
}

export function lastValue({ options }: Invocation, name: string): Word | undefined {
  return options.findLast((option) => option.name === name)?.value;
}
