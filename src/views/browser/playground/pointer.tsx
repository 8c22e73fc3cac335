import type { ComponentChildren, VNode } from 'preact';
import type { Span } from '../../../analysis/types.ts';

export type OnPoint = (span: Span | undefined) => void;

/** Code whose span lights up in the command while it is hovered, focused or tapped. */
export function Pointer({
  span,
  onPoint,
  children,
}: {
  span: Span;
  onPoint: OnPoint;
  children: ComponentChildren;
}): VNode {
  const point = (): void => onPoint(span);
  const leave = (): void => onPoint(undefined);
  return (
    <button
      type="button"
      class="bare"
      onClick={point}
      onFocus={point}
      onMouseEnter={point}
      onBlur={leave}
      onMouseLeave={leave}
    >
      <code>{children}</code>
    </button>
  );
}
