import type { Analysis, Finding, Invocation, ScopeKind, Span } from '../analysis/types.ts';
import { printable } from '../host/terminal-text.ts';
import { groupBy } from '../programs/groups.ts';
import { detailsOf, isWorthShowing, SCOPES, showArguments } from '../views/invocation.ts';
import type { Paint } from './colour.ts';

/** Each process, with what it may start beneath it. */
export function showAnalysis(analysis: Analysis, paint: Paint): string {
  const children = groupBy(
    [...analysis.invocations.filter(isWorthShowing), ...analysis.findings],
    ({ parent }) => parent,
  );
  const locate = locatorFor(analysis.source);
  const lines = [`${paint('bold', 'bash')}  ${showScope(analysis.scope, paint)}`];

  const draw = (parent: number | undefined, indent: string): void => {
    const items = children.get(parent) ?? [];
    items.forEach((item, index) => {
      const last = index === items.length - 1;
      const below = indent + (last ? '   ' : '│  ');
      const place = paint('dim', item.origin === undefined ? locate(item.span) : printable(item.origin));
      const heading = 'argv' in item ? showInvocation(item, paint) : showFinding(item, paint);
      lines.push(`${paint('dim', indent + (last ? '└─' : '├─'))} ${heading}  ${place}`);
      if (!('argv' in item)) return;
      const rail = paint('dim', below + (children.has(item.id) ? '│ ' : '  '));
      for (const [label, text] of Object.entries(detailsOf(item))) lines.push(`${rail} ${label}: ${text}`);
      draw(item.id, below);
    });
  };
  draw(undefined, '');
  return `${lines.join('\n')}\n`;
}

function showInvocation(invocation: Invocation, paint: Paint): string {
  const { kind, scope, remote, reach } = invocation;
  const [command, ...args] = showArguments(invocation);
  const words = [paint('bold', command), ...args];
  const notes = [
    remote ? paint('magenta', 'elsewhere') : kind === 'program' ? showScope(scope, paint) : paint('dim', kind),
    ...(reach === 'always' ? [] : [paint('dim', reach === 'maybe' ? '(maybe)' : '(never reached)')]),
  ];
  return `${words.join(' ')}  ${notes.join(' ')}`;
}

function showFinding({ kind, message }: Finding, paint: Paint): string {
  return `${paint('red', `hole (${kind})`)} ${printable(message)}`;
}

function showScope(scope: ScopeKind, paint: Paint): string {
  return paint(scope === 'open' ? 'yellow' : 'green', SCOPES[scope]);
}

/** Gives a span as `line:column-column`, or `line:column-line:column`, from 1 and with both ends included. */
function locatorFor(source: string): (span: Span) => string {
  const starts = [0, ...Array.from(source.matchAll(/\n/g), ({ index }) => index + 1)];
  const position = (offset: number): [line: number, column: number] => {
    let line = 0;
    for (let step = 2 ** Math.ceil(Math.log2(starts.length)); step >= 1; step /= 2) {
      if ((starts[line + step] ?? Infinity) <= offset) line += step;
    }
    return [line + 1, offset - (starts[line] ?? 0) + 1];
  };
  return ({ start, end }) => {
    const [from, to] = [position(start), position(Math.max(start, end - 1))];
    return `${from.join(':')}-${from[0] === to[0] ? to[1] : to.join(':')}`;
  };
}
