import type { Call } from '../../call.ts';
import type { Conduct } from '../../conduct.ts';
import type { ProgramSpec, Surroundings } from '../../spec.ts';
import { isKnown, joinWords, piecesOf, unknownWord, type Word } from '../../word.ts';
import { NOT_HARMLESS } from '../shared/traits.ts';
import { readSedScript } from './sed-script.ts';

export const SED_SPEC: ProgramSpec = {
  name: 'sed|gsed',
  options: `-n --silent --quiet, --debug, -e --expression=, -f --file=read, --follow-symlinks, -i --in-place[=],
    -l --line-length=, --posix, -E -r --regexp-extended, -s --separate, --sandbox, -u --unbuffered, -z --null-data`,
  harmless: true,
  when: { '--in-place': NOT_HARMLESS },
  refine(call, conduct, surroundings): void {
    const byOption = call.has('--expression', '--file');
    for (const path of call.operands.slice(byOption ? 0 : 1)) {
      if (path !== '-') conduct.uses(call.has('--in-place') ? 'edit' : 'read', path);
    }
    const script = byOption ? scriptOfOptions(call, surroundings) : call.operands[0];
    // sed compiles each script as it meets it, so a later `--sandbox` comes too late.
    const first = call.options.find(({ name }) => name === '--sandbox' || name === '--expression' || name === '--file');
    if (script !== undefined && first?.name !== '--sandbox') followScript(script, conduct);
  },
};

function scriptOfOptions(call: Call, surroundings: Surroundings): Word {
  const parts = call.options.flatMap(({ name, value }) => {
    if (value === undefined) return [];
    if (name !== '--file') return name === '--expression' ? [value] : [];
    return [(value === '-' ? surroundings.stdin : surroundings.readFile(value)) ?? unknownWord('input')];
  });
  return joinWords(parts, '\n');
}

/** What stands for a gap: a digit is at home in an address, a pattern, a replacement and a file name alike. */
const FILLER = '0918273645';

function followScript(script: Word, conduct: Conduct): void {
  const pieces = piecesOf(script);
  const actions = readSedScript(pieces.map((piece) => (typeof piece === 'string' ? piece : FILLER)).join(''));
  // A value can close its `s///` and go on. That is no hole in a script that reads well: its exec is just refused.
  if (pieces.some((piece) => typeof piece !== 'string' && piece.fits !== 'number')) conduct.harmless = false;
  if (!actions) {
    conduct.harmless = false;
    if (!isKnown(script)) conduct.holes.push('the sed script is not known');
    return;
  }
  const restore = (text: string): Word =>
    text.includes(FILLER) && !isKnown(script) ? unknownWord(script.why, script.from) : text;
  for (const path of actions.reads) if (path !== '/dev/stdin') conduct.uses('read', restore(path));
  const writes = actions.writes.filter((path) => path !== '/dev/stdout' && path !== '/dev/stderr');
  for (const path of writes) conduct.uses('write', restore(path));
  for (const command of actions.commands) conduct.runsShell(restore(command));
  if (actions.runsInput) {
    conduct.holes.push('sed runs its input as commands');
    conduct.code.push({ in: 'stdin' });
  }
  if (writes.length > 0 || actions.commands.length > 0 || actions.runsInput) conduct.harmless = false;
}
