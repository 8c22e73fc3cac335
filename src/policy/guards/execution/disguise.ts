import type { Invocation } from '../../../analysis/types.ts';
import { isGlob, isKnown, showWord, type Word } from '../../../programs/word.ts';
import { SYSTEM_TREES } from '../filesystem/trees.ts';
import { textOf } from '../flows.ts';
import type { Guard, Match, Scene } from '../guard.ts';
import { when } from '../match.ts';
import { targetAt } from '../places.ts';

/** A command word with a letter written as a hexadecimal or octal escape, which nothing but hiding calls for. */
const ESCAPED_NAME = /^[\w/]*(?:\$'|"?\$\((?:printf|echo -\w+) ['"])[\w/]*\\(?:(?:x|u00)[67][\da-f]|0?1[4-7][0-7])/i;

/** Arguments that mean a disaster whatever the program is called. */
const DISASTER =
  /(^| )(--no-preserve-root|of=\/dev\/(sd|hd|vd|xvd|nvme|mmcblk)\w+|reset --hard|push (-f|--force))( |$)/;

const GUARDED_TREES = ['~', '.', ...SYSTEM_TREES];

export const DISGUISE_GUARD: Guard = {
  id: 'exec-obfuscated',
  level: 'deny',
  reason: 'hides which program it runs',
  instead: "write the program's name as plain text",
  stops: ['/bin/r? -rf build', "$'\\x72\\x6d' notes.txt", '$(cat tool.txt) -rf /', 'pwsh -EncodedCommand aQBkAA=='],
  spares: ['ls /bin/r?', "printf $'\\x41\\n'", 'tool=ls; $tool -rf /'],
  test(invocation, scene): Match {
    const [command] = invocation.argv;
    if (command === undefined) return 'no';
    return when(
      selectsByPattern(command) ||
        ESCAPED_NAME.test(textOf(invocation)) ||
        takesEncodedCommand(invocation) ||
        ((invocation.kind === 'hole' || invocation.program === '<dynamic>') && hasDisasterArguments(invocation, scene)),
    );
  },
};

/** `/bin/r?` hides a name; `./dist/app-*` and `/opt/jdk-*` only leave out a version. */
function selectsByPattern(command: Word): boolean {
  if (!isGlob(command)) return false;
  const path = showWord(command);
  const name = path.slice(path.lastIndexOf('/') + 1);
  return /[?[]/.test(name) || (path.startsWith('/') && name.includes('*') && !/^[\w.+-]{4,}\*$/.test(name));
}

function takesEncodedCommand({ program, argv }: Invocation): boolean {
  if (program !== 'pwsh' && !program.startsWith('powershell')) return false;
  return argv.some((word) => isKnown(word) && /^-(e|ec|en[a-z]*)$/i.test(word));
}

function hasDisasterArguments(invocation: Invocation, scene: Scene): boolean {
  const args = invocation.argv.slice(1);
  if (DISASTER.test(args.map(showWord).join(' '))) return true;
  const options = args.filter(isKnown).filter((word) => /^-([rRfvd]+|-recursive|-force)$/.test(word));
  const letters = options.map((option) => (option.startsWith('--') ? option[2] : option)).join('');
  if (!/r/i.test(letters) || !letters.includes('f')) return false;
  return args.some((word) => targetAt(word, invocation, scene).sweeps(GUARDED_TREES) === 'yes');
}
