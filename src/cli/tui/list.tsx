import { Box, type Key } from 'ink';
import { type ReactElement, useState } from 'react';
import { useKeys } from './keys.ts';
import { Line } from './text.tsx';

export interface Row {
  readonly text: string;
  readonly color?: string;
}

/** Where a key moves a position among `count`. */
export function moved(position: number, count: number, page: number, input: string, key: Key): number {
  const up = key.upArrow || input === 'k' ? 1 : key.pageUp ? page : key.home ? count : 0;
  const down = key.downArrow || input === 'j' ? 1 : key.pageDown ? page : key.end ? count : 0;
  return Math.max(0, Math.min(count - 1, position - up + down));
}

export function useCursor(count: number, page: number, isActive: boolean): number {
  const [cursor, setCursor] = useState(0);
  useKeys((input, key) => setCursor((now) => moved(Math.min(now, count - 1), count, page, input, key)), isActive);
  return Math.max(0, Math.min(cursor, count - 1));
}

interface ListProps {
  readonly items: readonly Row[];
  readonly cursor: number;
  readonly height: number;
  readonly whenEmpty: string;
}

export function List({ items, cursor, height, whenEmpty }: ListProps): ReactElement {
  const first = Math.max(0, Math.min(cursor - (height >> 1), items.length - height));
  return (
    <Box flexDirection="column" height={height}>
      {items.length === 0 && <Line text={`  ${whenEmpty}`} dimColor />}
      {items.slice(first, first + height).map(({ text, color }, offset) => {
        const index = first + offset;
        return (
          <Line key={index} text={`${index === cursor ? '›' : ' '} ${text}`} color={color} bold={index === cursor} />
        );
      })}
    </Box>
  );
}
