import { useEffect, useEffectEvent, useState } from 'react';

export interface Loaded<Item> {
  readonly items: readonly Item[];
  /** Why there are none, when loading has failed or is under way. */
  readonly problem?: string;
}

/** Loads a list once it `isWanted`, and again whenever that or `revision` changes. */
export function useLoaded<Item>(
  load: () => readonly Item[] | Promise<readonly Item[]>,
  revision: number,
  isWanted = true,
): Loaded<Item> {
  const [loaded, setLoaded] = useState<Loaded<Item>>({ items: [], problem: 'Loading…' });
  const reload = useEffectEvent(async (_revision: number): Promise<void> => {
    try {
      setLoaded({ items: await load() });
    } catch (error) {
      setLoaded({ items: [], problem: (error as Error).message });
    }
  });
  useEffect(() => {
    if (isWanted) reload(revision);
  }, [revision, isWanted]);
  return loaded;
}
