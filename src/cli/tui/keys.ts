import { type Key, useInput } from 'ink';
import { useCallback, useRef } from 'react';

type Handler = (input: string, key: Key) => void;

/** Stays subscribed while inactive: Ink leaves raw mode whenever nobody listens, and a key pressed then is lost. */
export function useKeys(handler: Handler, isActive = true): void {
  const latest = useRef<Handler>(undefined);
  latest.current = isActive ? handler : undefined;
  useInput(useCallback<Handler>((input, key) => latest.current?.(input, key), []));
}
