import type { Shell } from '../shell.ts';
import type { Outcome } from '../state/outcome.ts';
import { walkCode } from './code.ts';
import type { Walkable } from './commands.ts';

/** Walks the syntax that dash reads differently from Bash, by respelling it. `undefined` for all the rest. */
export function walkAsDash(shell: Shell, node: Walkable): Outcome | undefined {
  const respelled = respell(node, shell.site.source);
  if (respelled === undefined) return undefined;
  shell.moveTo(node);
  return walkCode(shell, respelled);
}

function respell(node: Walkable, source: string): string | undefined {
  const escapedAt = (at: number): string => `${source.slice(node.pos, at)}\\${source.slice(at, node.end)}`;
  switch (node.type) {
    case 'TestCommand':
    case 'Coproc':
      return escapedAt(node.pos);
    case 'ArithmeticCommand':
      return `( (${node.body}) )`;
    case 'Pipeline': {
      const time = node.prefixes.find(({ type }) => type === 'Time');
      return time && escapedAt(time.pos);
    }
    case 'Command': {
      const both = node.redirects.find(({ operator }) => operator === '&>' || operator === '&>>');
      const name = node.prefix.find((item) => item.type === 'Assignment' && (item.append || item.index));
      if (name) return escapedAt(name.pos);
      const at = both && source.indexOf('&>', both.pos) + 1;
      return at ? `${source.slice(node.pos, at)} ${source.slice(at, node.end)}` : undefined;
    }
    default:
      return undefined;
  }
}
