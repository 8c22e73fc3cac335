import { Fragment, type VNode } from 'preact';
import { plural } from '../report/phrases.ts';

/** `tone` names a colour in theme.css: a decision, or the standing of an exec. */
export function Badge({ tone, text = tone }: { tone: string; text?: string }): VNode {
  return (
    <span class="badge" data-tone={tone}>
      {text}
    </span>
  );
}

/** Labelled values. Those that are missing or empty are left out. */
export function Facts({ of }: { of: Readonly<Record<string, VNode | string | undefined>> }): VNode {
  return (
    <dl class="facts">
      {Object.entries(of)
        .filter(([, value]) => value)
        .map(([label, value]) => (
          <Fragment key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </Fragment>
        ))}
    </dl>
  );
}

/** Ends a list that is cut short. `count` is how many are left out, and nothing shows unless it is positive. */
export function More({ count, noun, padded }: { count: number; noun: string; padded?: true }): VNode | null {
  return count > 0 ? <p class={`muted small${padded ? ' padded' : ''}`}>and {plural(count, `more ${noun}`)}</p> : null;
}
