import type { VNode } from 'preact';

interface Props<Key extends string> {
  /** Labels by key. */
  readonly options: Readonly<Record<Key, string>>;
  readonly chosen: Key;
  onChoose(key: Key): void;
}

/** A row of buttons of which one is pressed. */
export function Choice<Key extends string>({ options, chosen, onChoose }: Props<Key>): VNode {
  return (
    <>
      {(Object.keys(options) as Key[]).map((key) => (
        <button key={key} type="button" aria-pressed={key === chosen} onClick={(): void => onChoose(key)}>
          {options[key]}
        </button>
      ))}
    </>
  );
}
