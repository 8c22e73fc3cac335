import { Call } from '../../programs/call.ts';
import { fitsWord } from '../../programs/match.ts';
import { isKnown, type Word } from '../../programs/word.ts';

/** Ahead of its letters, Bash takes a long option with one dash too. */
const LONG_WITH_ONE_DASH =
  /^-(debug|debugger|dump-po-strings|dump-strings|help|init-file|login|noediting|noprofile|norc|posix|pretty-print|rcfile|restricted|verbose|version)$/;

/** A shell's own arguments. They take `+x` as well as `-x`, and `-o`'s value comes after the whole cluster. */
export function readShellArguments(program: string, argv: readonly Word[]): Call {
  const call = new Call(program, argv);
  let next = 1;
  for (let word = argv[next]; isKnown(word) && /^[-+]/.test(word); word = argv[next]) {
    next++;
    if (word === '-' || word === '--') break;
    const isLong =
      program.endsWith('bash') && LONG_WITH_ONE_DASH.test(word) && call.options.every(({ name }) => name.length > 2);
    if (isLong || word.startsWith('--')) {
      const name = isLong ? `-${word}` : word;
      call.options.push({ name, value: /^--(rcfile|init-file)$/.test(name) ? argv[next++] : undefined });
      continue;
    }
    for (const letter of word.slice(1)) {
      // These say how to start, and have no opposite.
      const sign = /[cls]/.test(letter) ? '-' : word.charAt(0);
      call.options.push({ name: sign + letter, value: /[oO]/.test(letter) ? argv[next++] : undefined });
    }
  }
  call.operands = argv.slice(next);
  return call;
}

/** False for `--version`, a syntax check, and `-c` with no string. */
export function runsCode(call: Call): boolean {
  const noExec = call.options.findLast(
    ({ name, value }) => /^.n$/.test(name) || (name[1] === 'o' && fitsWord(value ?? '', 'noexec')),
  );
  const onlyReads = noExec?.name.startsWith('-') && isKnown(noExec.value ?? '') && !call.has('-i');
  return !(onlyReads || call.has('--version', '--help') || (call.has('-c') && call.operands.length === 0));
}
