import { Text, type TextProps } from 'ink';
import type { ReactElement } from 'react';
import { printable } from '../../host/terminal-text.ts';
import type { Paint } from '../colour.ts';

/** For the CLI's formatters, whose text goes through `Line` here. */
export const UNPAINTED: Paint = (_, text) => text;

/** One row of the screen. All text is drawn through here, so none can drive the terminal. */
export function Line({ text, ...style }: { readonly text: string } & Omit<TextProps, 'children'>): ReactElement {
  return (
    <Text wrap="truncate" {...style}>
      {printable(text) || ' '}
    </Text>
  );
}

export function Hints({ keys }: { readonly keys: readonly string[] }): ReactElement {
  return <Line text={keys.join('  ')} dimColor />;
}
