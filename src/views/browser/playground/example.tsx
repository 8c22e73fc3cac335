import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { check } from '../../../policy/check.ts';
import type { Policy } from '../../../policy/policy.ts';
import { Badge } from '../parts.tsx';
import { WORLD } from './world.ts';

export interface ExampleProps {
  readonly policy?: Policy;
  onOpen(command: string): void;
}

/** A command that opens in the editor, with its decision under the policy as it now stands. */
export function Example({ command, policy, onOpen }: ExampleProps & { command: string }): VNode {
  const decision = useMemo(() => policy && check(command, policy, WORLD).decision, [command, policy]);
  return (
    <button type="button" class="bare example" onClick={(): void => onOpen(command)}>
      <Badge tone={decision ?? 'plain'} text={decision ?? 'none'} /> <code>{command}</code>
    </button>
  );
}
