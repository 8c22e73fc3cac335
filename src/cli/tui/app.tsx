import { Box, useApp, useStdout } from 'ink';
import { type ReactElement, useEffect, useState } from 'react';
import { currentNap, type Nap, wake } from '../../host/controls/nap.ts';
import { readManualPage } from '../../host/manual.ts';
import type { Caller } from '../command.ts';
import { DialogView } from './dialog-view.tsx';
import { GuardsScreen } from './guards-screen.tsx';
import { useKeys } from './keys.ts';
import { LogScreen } from './log-screen.tsx';
import { ProjectsScreen } from './projects-screen.tsx';
import { RuntimesScreen } from './runtimes-screen.tsx';
import type { Dialog, ScreenProps } from './screen.ts';
import { Line } from './text.tsx';

const SCREENS = [
  { name: 'Guards', topic: 'guards', View: GuardsScreen },
  { name: 'Projects', topic: 'custom-guards', View: ProjectsScreen },
  { name: 'Runtimes', topic: 'agents', View: RuntimesScreen },
  { name: 'Log', topic: 'controls', View: LogScreen },
] as const;

/** The tabs, the nap banner or a rule, and the message; one more is left empty, or the terminal would scroll. */
const FRAME_ROWS = 4;

export function App({ caller }: { readonly caller: Caller }): ReactElement {
  const { exit } = useApp();
  const { rows, columns } = useStdout().stdout;
  const [shown, setShown] = useState(0);
  const [dialog, setDialog] = useState<Dialog>();
  const [message, setMessage] = useState<string>();
  const [revision, setRevision] = useState(0);
  const [isTyping, setTyping] = useState(false);
  const now = useClock();
  const nap = currentNap(caller.env);
  const { topic } = SCREENS[shown] ?? SCREENS[0];

  const perform: ScreenProps['perform'] = async (change) => {
    try {
      setMessage(await change());
    } catch (error) {
      setDialog({ title: 'That was not done', text: (error as Error).message });
    }
    setRevision((count) => count + 1);
  };
  const confirmWake = {
    label: 'wake',
    accept: (): void => perform(() => (wake(caller.env) ? 'guard is awake.' : 'guard was already awake.')),
  };

  useKeys((input, key) => {
    setMessage(undefined);
    if (input === 'q') exit();
    else if (key.tab) setShown((index) => (index + (key.shift ? SCREENS.length - 1 : 1)) % SCREENS.length);
    else if (/^[1-4]$/.test(input)) setShown(Number(input) - 1);
    else if (input === '?')
      setDialog({ title: `guard docs ${topic}`, text: readManualPage(topic) ?? 'This page is not installed.' });
    else if (input === 'w' && nap)
      setDialog({ title: 'End the nap?', text: 'Everything is enforced again at once.', confirm: confirmWake });
  }, !dialog && !isTyping);

  const shared = { caller, rows: rows - FRAME_ROWS, revision, open: setDialog, perform, setTyping };
  return (
    <Box flexDirection="column" width={columns}>
      <Box>
        {SCREENS.map(({ name }, index) => (
          <Line key={name} text={` ${index + 1} ${name} `} inverse={index === shown} />
        ))}
        <Line text={`   ? docs ${topic}  q quit`} dimColor />
      </Box>
      {nap ? (
        <Line text={describeNap(nap, now).padEnd(columns)} color="yellow" inverse />
      ) : (
        <Line text={'─'.repeat(columns)} dimColor />
      )}
      {dialog && (
        <DialogView
          key={dialog.title}
          dialog={dialog}
          rows={shared.rows}
          columns={columns}
          close={(): void => setDialog(undefined)}
        />
      )}
      {SCREENS.map(({ name, View }, index) => (
        <Box key={name} flexDirection="column" display={index === shown && !dialog ? 'flex' : 'none'}>
          <View {...shared} isActive={index === shown && !dialog} />
        </Box>
      ))}
      <Line text={message ?? ''} color="green" />
    </Box>
  );
}

/** Also redraws for a nap that starts elsewhere, and for a new size of the terminal. */
function useClock(): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return (): void => clearInterval(timer);
  }, []);
  return now;
}

function describeNap({ pauses, until }: Nap, now: number): string {
  const left = new Date(Math.max(0, until - now)).toISOString().slice(14, 19);
  return ` Napping: ${pauses === 'all' ? 'all enforcement' : pauses} is paused for another ${left}.  w wake`;
}
