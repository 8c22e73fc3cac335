import { Fragment, type VNode } from 'preact';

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
