import type { Call } from '../../call.ts';
import type { Conduct } from '../../conduct.ts';
import type { ProgramSpec } from '../../spec.ts';
import { ANY_NAME, concat, isKnown, joinWords, leadingText, unknownWord, type Word } from '../../word.ts';
import { lineUnlessItFails } from '../shared/output.ts';
import { maySplit } from '../shared/words.ts';
import { ANY_INTEGER, printLines, reporter } from './common.ts';

const ONE_WORD = unknownWord('substitution', [], ANY_NAME);
const MAX_COUNTED = 64;

function printsOne(line: Word): (call: Call, conduct: Conduct) => void {
  return (call, conduct) => {
    if (call.argv.length === 1) conduct.prints = lineUnlessItFails(line);
  };
}

/** Programs that print facts about the machine, or their own arguments. */
export const FACT_SPECS: readonly ProgramSpec[] = [
  reporter('true|false|sleep|test|[|printf', undefined, { syntax: { anyOption: true, noOptions: true } }),
  reporter('echo', undefined, {
    syntax: { anyOption: true, noOptions: true },
    refine({ operands }, conduct): void {
      const newline = operands[0] !== '-n';
      const words = operands.slice(newline ? 0 : 1);
      const first = words[0] ?? 'none';
      if (first !== '' && /^(-|$)/.test(leadingText(first))) return;
      if (!words.some(maySplit)) conduct.prints = concat(joinWords(words, ' '), newline ? '\n' : '');
    },
  }),
  reporter('seq', undefined, { syntax: { anyOption: true, noOptions: true }, refine: printSequence }),
  reporter('nproc', '--all, --ignore=', { refine: printsOne(ANY_INTEGER) }),
  reporter('whoami|logname|arch|hostid|uuidgen|mcookie', undefined, { refine: printsOne(ONE_WORD) }),
  reporter('id', '-g --group, -G --groups, -n --name, -r --real, -u --user, -z --zero', {
    refine(call, conduct): void {
      if (!call.has('--user', '--group') || call.has('--zero', '--name') || call.operands.length > 0) return;
      printLines(conduct, [ANY_INTEGER]);
    },
  }),
  reporter('uname', '-a --all, -s --kernel-name, -n --nodename, -r --kernel-release, -m --machine', {
    refine({ options }, conduct): void {
      if (options.length <= 1 && options.every(({ name, unlisted }) => !unlisted && name !== '--all')) {
        printLines(conduct, [ONE_WORD]);
      }
    },
  }),
  {
    name: 'date',
    options: `-d --date=, --debug, -f --file=read, -I --iso-8601[=], -R --rfc-email, --rfc-3339=, -r --reference=list,
      -s --set=, -u --universal --utc`,
    refine(call, conduct): void {
      // An operand that is no format sets the clock.
      conduct.harmless = !call.has('--set') && call.operands.every((word) => leadingText(word).startsWith('+'));
      const [format] = call.operands;
      if (!conduct.harmless || !isKnown(format) || call.has('--file', '--date', '--reference')) return;
      if (/^\+(%[sYmdHMSN])+$/.test(format)) printLines(conduct, [ANY_INTEGER]);
      else if (/^\+(%[sYmdHMSNFT]|[\w.:-])+$/.test(format)) printLines(conduct, [ONE_WORD]);
    },
  },
  {
    name: 'hostname',
    options: '-s --short, -f --long --fqdn, -d --domain, -i --ip-address, -I --all-ip-addresses, -A --all-fqdns',
    refine(call, conduct): void {
      conduct.harmless = call.operands.length === 0;
    },
  },
  reporter(
    'groups|users|who|w|last|pinky|tty|cal|ncal|locale|getconf|getopt|lscpu|lsmem|lsmod|lspci|lsusb|lsns|dircolors',
  ),
  reporter('tput|clear|tabs'),
  reporter('lsb_release', undefined, { helpers: ['getopt', 'tr', 'cut', 'sed', 'dpkg-query', 'apt-cache'] }),
  { name: 'stty|reset|logger' },
  {
    name: 'dmesg',
    options: '-T --ctime, -H --human, -l --level=, -f --facility=, -k --kernel, -w --follow, -x --decode, -t --notime',
    harmless: true,
    when: { '--human': { scope: 'open', harmless: false } },
  },
];

function printSequence({ operands }: Call, conduct: Conduct): void {
  if (operands.length > 3 || !operands.every((word) => isKnown(word) && /^-?(0|[1-9]\d{0,8})$/.test(word))) return;
  const numbers = operands.map(Number);
  const last = numbers.pop();
  const [first = 1, step = 1] = numbers;
  if (last === undefined || step === 0) return;
  const count = Math.max(0, Math.floor((last - first) / step) + 1);
  if (count <= MAX_COUNTED)
    printLines(
      conduct,
      Array.from({ length: count }, (_, at) => String(first + at * step)),
    );
}
