import { Call } from '../../programs/call.ts';
import { isKnown, type Word } from '../../programs/word.ts';

/** A shell's own arguments. They take `+x` as well as `-x`, and `-o`'s value comes after the whole cluster. */
export function readShellArguments(program: string, argv: readonly Word[]): Call {
  const call = new Call(program, argv);
  let next = 1;
  for (let word = argv[next]; isKnown(word) && /^[-+]/.test(word); word = argv[next]) {
    next++;
    if (word === '-' || word === '--') break;
    if (word.startsWith('--')) {
      call.options.push({ name: word, value: /^--(rcfile|init-file)$/.test(word) ? argv[next++] : undefined });
      continue;
    }
    for (const letter of word.slice(1)) {
      call.options.push({ name: word.charAt(0) + letter, value: /[oO]/.test(letter) ? argv[next++] : undefined });
    }
  }
  call.operands = argv.slice(next);
  return call;
}
