import { type Command, forEachChild, type ParsedScript, parse, type SyntaxNode } from 'unbash';
import type { Shell } from './shell.ts';

export function parseCode(shell: Shell, code: string): ParsedScript {
  const { parsed, budget } = shell.session;
  let script = parsed.get(code);
  if (!script) {
    budget.grantFor(code);
    script = parse(code);
    parsed.set(code, script);
  }
  return script;
}

/** For reading a fragment by putting it in a command of our own: that command, if it parsed as one. */
export function parseCommand(shell: Shell, code: string): Command | undefined {
  const { commands, errors } = parseCode(shell, code);
  const command = commands[0]?.command;
  return !errors?.length && commands.length === 1 && command?.type === 'Command' ? command : undefined;
}

/** Walks nodes whose offsets refer to `source` rather than to the code around them. */
export function within<T>(shell: Shell, source: string, walk: () => T): T {
  return shell.at({ source, span: shell.span }, walk);
}

/** Reports parse errors and carriage returns, in code that the walk would never reach too. */
export function reportSyntax(shell: Shell, script: ParsedScript, code: string): void {
  const hasReturns = code.includes('\r');
  // Files can be very long, and are mostly code that will not run. Their substitutions are checked as they are reached.
  const mayNest = shell.site.origin === undefined && /`|[$<>]\(|\$\{/.test(code);
  const descends = !shell.session.isStartingUp && (hasReturns || mayNest);
  if (!descends && !script.errors?.length) return;
  const outer = shell.span;
  const pending: [SyntaxNode, boolean][] = [[script, false]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [node, isText] = next;
    if (node.type === 'Script') {
      for (const { message, pos } of node.errors?.slice(0, 10) ?? []) {
        shell.moveTo({ pos: Math.min(pos, code.length), end: Math.min(pos + 1, code.length) });
        shell.report('parse-error', message);
      }
    } else if (hasReturns && !isText && hasBareReturn(node)) {
      shell.moveTo(node);
      shell.report('carriage-return', 'the code has a carriage return, which Bash keeps as part of a word');
      break;
    }
    const holdsText = node.type === 'DoubleQuoted' || node.type === 'HereDocBody' || (isText && node.type !== 'Script');
    if (descends) forEachChild(node, (child) => pending.push([child, holdsText]));
  }
  shell.span = outer;
}

function hasBareReturn(node: SyntaxNode): boolean {
  const isBare = node.type === 'Literal' || node.type === 'HereDocDelimiter' || (node.type === 'Word' && !node.parts);
  return isBare && node.text.includes('\r');
}
