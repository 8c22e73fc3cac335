import type { VNode } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';

const ROW_HEIGHT = 28;
const PAGE = 18;
const MARGIN = 10;

export interface RowAttributes {
  readonly id: string;
  readonly class: string;
  readonly role: 'treeitem' | 'option';
  readonly style: Readonly<Record<string, string>>;
  readonly 'aria-selected': boolean;
  onClick(): void;
}

interface Props {
  readonly kind: 'tree' | 'listbox';
  readonly label: string;
  readonly count: number;
  /** A position, or -1. */
  readonly selected: number;
  onSelect(position: number): void;
  /** For the keys that do not move the selection up or down. */
  onKey?(key: string): void;
  row(position: number, attributes: RowAttributes): VNode;
}

/** Draws only the rows in view, so its cost does not grow with the list. */
export function VirtualList({ kind, label, count, selected, onSelect, onKey, row }: Props): VNode {
  const id = useId();
  const viewport = useRef<HTMLDivElement>(null);
  const [top, setTop] = useState(0);

  useLayoutEffect(() => {
    const element = viewport.current;
    if (!element || selected < 0) return;
    const offset = selected * ROW_HEIGHT;
    element.scrollTop = Math.min(offset, Math.max(element.scrollTop, offset + ROW_HEIGHT - element.clientHeight));
  }, [selected]);

  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: PAGE, PageUp: -PAGE, Home: -count, End: count }[event.key];
    if (step === undefined) onKey?.(event.key);
    else if (count > 0) {
      event.preventDefault();
      onSelect(Math.max(0, Math.min(count - 1, selected + step)));
    }
  };

  const first = Math.max(0, Math.min(top, count - PAGE) - MARGIN);
  const positions = Array.from({ length: Math.min(count - first, PAGE + 2 * MARGIN) }, (_, at) => first + at);
  const widget = {
    role: kind,
    tabIndex: 0,
    onKeyDown,
    'aria-label': label,
    'aria-activedescendant': selected < 0 ? undefined : `${id}-${selected}`,
  };
  return (
    <div
      {...widget}
      ref={viewport}
      class="rows"
      style={{ maxHeight: `${PAGE * ROW_HEIGHT}px` }}
      onScroll={({ currentTarget }): void => setTop(Math.floor(currentTarget.scrollTop / ROW_HEIGHT))}
    >
      <div style={{ height: `${count * ROW_HEIGHT}px`, paddingTop: `${first * ROW_HEIGHT}px` }}>
        {positions.map((position) =>
          row(position, {
            id: `${id}-${position}`,
            class: 'row',
            role: kind === 'tree' ? 'treeitem' : 'option',
            style: { height: `${ROW_HEIGHT}px` },
            'aria-selected': position === selected,
            onClick: (): void => onSelect(position),
          }),
        )}
      </div>
    </div>
  );
}
