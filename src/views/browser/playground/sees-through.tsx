import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { analyze } from '../../../analysis/analyze.ts';
import { isWorthShowing, showArguments } from '../../invocation.ts';
import { DISGUISES } from './disguises.ts';
import { Example, type ExampleProps } from './example.tsx';
import { WORLD } from './world.ts';

export function SeesThrough(props: ExampleProps): VNode {
  return (
    <>
      <p class="muted">Every row is worked out in this page, under your policy. Choose a command to open it above.</p>
      <div class="card">
        <table>
          <thead>
            <tr class="label">
              <th>Case</th>
              <th>Decision and command</th>
              <th>What would run</th>
            </tr>
          </thead>
          <tbody>
            {Object.entries(DISGUISES).map(([name, command]) => (
              <tr key={name}>
                <th scope="row">{name}</th>
                <td>
                  <Example {...props} command={command} />
                </td>
                <td>
                  <Innermost command={command} />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </>
  );
}

/** The programs that start no other. */
function Innermost({ command }: { command: string }): VNode {
  const shown = useMemo(() => analyze(command, WORLD).invocations.filter(isWorthShowing), [command]);
  const leaves = shown.filter(({ id }) => !shown.some(({ parent }) => parent === id));
  return <code class="muted">{leaves.map((invocation) => showArguments(invocation).join(' ')).join('\n')}</code>;
}
