import { render } from 'ink';
import { requirePerson } from '../person.ts';
import { processCaller } from '../process-caller.ts';
import { App } from './app.tsx';

const ALTERNATE_SCREEN = '\x1b[?1049h\x1b[H';
const MAIN_SCREEN = '\x1b[?1049l';

const caller = processCaller();
requirePerson(caller, 'open the TUI');
caller.out(ALTERNATE_SCREEN);
try {
  await render(<App caller={caller} />).waitUntilExit();
} finally {
  caller.out(MAIN_SCREEN);
}
