import type { Shell } from '../shell.ts';
import type { Position } from './expand.ts';
import { withoutPlaceholders } from './placeholders.ts';
import type { Segment } from './segments.ts';

/** Text outside any quotes, in which a backslash quotes the next character. */
export function pushUnquoted(shell: Shell, raw: string, position: Position, segments: Segment[]): void {
  const mode = position === 'operand' ? 'split' : 'literal';
  for (const [at, text] of (raw.includes('\\') ? raw.split(/(\\.?)/su) : [raw]).entries()) {
    if (at % 2 === 0) segments.push({ value: withoutPlaceholders(shell, text), mode });
    else if (text !== '\\\n') segments.push({ value: text.slice(1) || text, mode: 'quoted' });
  }
}
