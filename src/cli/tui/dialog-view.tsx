import { Box } from 'ink';
import { type ReactElement, useState } from 'react';
import wrapAnsi from 'wrap-ansi';
import { printable } from '../../host/terminal-text.ts';
import { useKeys } from './keys.ts';
import { moved } from './list.tsx';
import type { Dialog } from './screen.ts';
import { Hints, Line } from './text.tsx';

interface Props {
  readonly dialog: Dialog;
  readonly rows: number;
  readonly columns: number;
  close(): void;
}

/** Long lines are wrapped, never cut: nothing in a bundle under review can hide past the edge. */
export function DialogView({ dialog: { title, text, confirm }, rows, columns, close }: Props): ReactElement {
  const [top, setTop] = useState(0);
  const height = rows - 2;
  const lines = text
    .trimEnd()
    .split('\n')
    .flatMap((line) => wrapAnsi(printable(line), columns, { hard: true, trim: false }).split('\n'));
  useKeys((input, key) => {
    setTop((now) => moved(now, lines.length - height + 1, height, input, key));
    if (key.escape || input === 'q' || input === 'n' || (confirm ? input === 'y' : key.return)) close();
    if (input === 'y') confirm?.accept();
  });
  const position = lines.length > height ? [`↑↓ scroll (${top + height} of ${lines.length})`] : [];
  return (
    <Box flexDirection="column">
      <Line text={title} bold />
      <Box flexDirection="column" height={height}>
        {lines.slice(top, top + height).map((line, offset) => {
          const index = top + offset;
          return <Line key={index} text={line} />;
        })}
      </Box>
      <Hints keys={[...position, ...(confirm ? [`y ${confirm.label}`, 'n cancel'] : ['esc back'])]} />
    </Box>
  );
}
