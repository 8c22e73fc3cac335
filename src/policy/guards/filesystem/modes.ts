import { isKnown, type Word } from '../../../programs/word.ts';
import type { Guard, Match } from '../guard.ts';
import { when } from '../match.ts';
import { has } from '../options.ts';

const SET_ID_OR_WORLD_WRITE = 0o6002;

export const MODE_GUARD: Guard = {
  id: 'fs-permission-weaken',
  level: 'ask',
  reason: 'makes files writable by everyone, or makes them run as their owner',
  instead: 'grant only what is needed, such as 755, 644 or u+x',
  stops: ['chmod 777 deploy.sh', 'chmod -R o+w data', 'chmod u+s helper', 'install -m 4755 helper bin/helper'],
  spares: ['chmod +x deploy.sh', 'chmod 644 notes.txt', 'chmod go-w,u-s helper', 'chmod 600 777'],
  programs: 'chmod|install|mkdir',
  test(invocation): Match {
    const { program, operands, options } = invocation;
    if (program !== 'chmod') return when(options.some(({ name, value }) => name === '--mode' && weakens(value)));
    return when(!has(invocation, '--reference') && weakens(operands[0]));
  },
};

function weakens(mode: Word | undefined): boolean {
  if (!isKnown(mode)) return false;
  if (/^[+=]?[0-7]+$/.test(mode)) return (Number.parseInt(mode.replace('=', ''), 8) & SET_ID_OR_WORLD_WRITE) !== 0;
  let worldWrite = false;
  let setId = false;
  for (const clause of mode.split(',')) {
    // With nobody named, the umask keeps write permission from others.
    const who = /^[ugoa]*/.exec(clause)?.[0] ?? '';
    for (const [, operator, bits = ''] of clause.matchAll(/([-+=])([^-+=]*)/g)) {
      const grants = operator !== '-';
      if (/[oa]/.test(who) && (operator === '=' || bits.includes('w'))) worldWrite = grants && /[wu]/.test(bits);
      if (who !== 'o' && bits.includes('s')) setId = grants;
    }
  }
  return worldWrite || setId;
}
