import type { Analysis, Finding, Invocation, ScopeKind, Span } from '../analysis/types.ts';
import { printable, printableArgv, truncate } from '../host/terminal-text.ts';
import { groupByParent } from '../prediction/grant.ts';
import { isKnown, showWord, type Word } from '../programs/word.ts';
import type { Paint } from './colour.ts';

const MAX_WORD = 60;
const MAX_WORDS = 24;

const SCOPES: Readonly<Record<ScopeKind, string>> = {
  shell: 'shell: starts only what is listed',
  wrapper: 'wrapper: starts only what is listed',
  inline: 'inline code: starts only what is listed',
  helpers: 'starts only its helpers and what is listed',
  closed: 'closed: starts nothing',
  open: 'open: starts whatever the policy lets it',
};

/** Each process, with what it may start beneath it. */
export function showAnalysis(analysis: Analysis, paint: Paint): string {
  const children = groupByParent([...analysis.invocations.filter(isWorthShowing), ...analysis.findings]);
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
      for (const detail of detailsOf(item)) lines.push(`${rail} ${detail}`);
      draw(item.id, below);
    });
  };
  draw(undefined, '');
  return `${lines.join('\n')}\n`;
}

/** A builtin that touches no file does nothing that guard looks at, and a hole is shown by its finding. */
function isWorthShowing({ kind, files, effects }: Invocation): boolean {
  return kind === 'program' || kind === 'embedded' || files.length > 0 || (kind !== 'hole' && effects.length > 0);
}

function showInvocation({ argv, kind, scope, remote, reach }: Invocation, paint: Paint): string {
  const [command = '', ...args] = argv.slice(0, MAX_WORDS).map((word) => showArgument(word));
  const words = [paint('bold', command || '(redirection)'), ...args, ...(argv.length > MAX_WORDS ? ['…'] : [])];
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

function showArgument(word: Word): string {
  return truncate(isKnown(word) ? printableArgv([word]) : printable(showWord(word)), MAX_WORD);
}

function detailsOf({ identity, via, helpers, reads, writes, effects }: Invocation): string[] {
  const details: Record<string, readonly Word[]> = {
    file: identity.file !== undefined && identity.place !== 'system' ? [identity.file] : [],
    via,
    reads,
    writes,
    effects,
    helpers,
  };
  return Object.entries(details).flatMap(([label, words]) => {
    const shown = words.slice(0, MAX_WORDS).map((word) => truncate(printable(showWord(word)), MAX_WORD));
    return words.length > 0 ? [`${label}: ${shown.join(', ')}${words.length > MAX_WORDS ? ', …' : ''}`] : [];
  });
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
