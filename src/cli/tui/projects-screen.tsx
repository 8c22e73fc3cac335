import type { ReactElement } from 'react';
import { readTrust, trustRoot, untrustRoot } from '../../host/controls/trust.ts';
import { useKeys } from './keys.ts';
import { List, useCursor } from './list.tsx';
import { useLoaded } from './loaded.ts';
import type { ScreenProps } from './screen.ts';
import { Hints, Line } from './text.tsx';

export function ProjectsScreen({
  caller: { cwd, env },
  isActive,
  rows,
  revision,
  open,
  perform,
}: ScreenProps): ReactElement {
  const { items, problem } = useLoaded(() => {
    const { roots, guards } = readTrust(env);
    return roots.map((root) => ({
      root,
      names: guards.filter((guard) => guard.root === root).map(({ name }) => name),
    }));
  }, revision);
  const cursor = useCursor(items.length, rows - 2, isActive);
  const project = items[cursor];

  useKeys((input) => {
    if (input === 't') {
      const accept = (): void => perform(async () => `Trusted ${await trustRoot(env, cwd)}`);
      const text = `${cwd}\n\nIts custom guards stay inert until you enable them.`;
      open({ title: 'Trust this directory?', text, confirm: { label: 'trust', accept } });
    } else if (input === 'x' && project) {
      const accept = (): void =>
        perform(async () => `Revoked ${[project.root, ...(await untrustRoot(env, project.root))].join(', ')}`);
      const text = `${project.root}\n\nGuards that go with it: ${project.names.join(', ') || 'none'}`;
      open({ title: 'Revoke this project?', text, confirm: { label: 'revoke', accept } });
    }
  }, isActive);

  return (
    <>
      <List
        items={items.map(({ root, names }) => ({ text: `${root}  (${names.length} enabled)` }))}
        cursor={cursor}
        height={rows - 2}
        whenEmpty={problem ?? 'No project is trusted. Only custom guards in a project need that.'}
      />
      <Line text={`Here: ${cwd}`} color="cyan" />
      <Hints keys={['↑↓ move', 't trust this directory', 'x revoke']} />
    </>
  );
}
