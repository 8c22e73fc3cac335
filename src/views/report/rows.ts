import type { Execution } from './model.ts';
import { type Standing, standingOf } from './phrases.ts';

export interface Filter {
  /** Words that must all occur, in any case, in the command, the path or the process id. */
  readonly query: string;
  readonly standing?: Standing;
  readonly prediction?: number;
}

/** Returns the function that gives the indexes of the execs that pass, or `undefined` for a filter that asks nothing. */
export function searcher(execs: readonly Execution[]): (filter: Filter) => ReadonlySet<number> | undefined {
  let texts: string[] | undefined;
  return ({ query, standing, prediction }) => {
    const words = query.toLowerCase().match(/\S+/g) ?? [];
    if (words.length === 0 && standing === undefined && prediction === undefined) return undefined;
    texts ??= execs.map(({ command, path, pid }) => `${command} ${path} ${pid}`.toLowerCase());
    const found = new Set<number>();
    execs.forEach((exec, index) => {
      if (standing !== undefined && standingOf(exec) !== standing) return;
      if (prediction !== undefined && exec.prediction !== prediction) return;
      if (words.every((word) => texts?.[index]?.includes(word))) found.add(index);
    });
    return found;
  };
}

/** The indexes of the execs to draw: the matches and all above them, without what is folded away. */
export function visibleRows(
  execs: readonly Execution[],
  matches: ReadonlySet<number> | undefined,
  folded: ReadonlySet<number>,
): number[] {
  const wanted = new Uint8Array(execs.length).fill(matches ? 0 : 1);
  for (const match of matches ?? []) {
    for (let at: number | undefined = match; at !== undefined && !wanted[at]; at = execs[at]?.parent) wanted[at] = 1;
  }
  const rows: number[] = [];
  for (let index = 0; index < execs.length; index++) {
    if (wanted[index]) rows.push(index);
    if (!wanted[index] || folded.has(index)) index += execs[index]?.descendants ?? 0;
  }
  return rows;
}
