import type { Conduct } from '../../conduct.ts';
import { followInlineCode, type InlineProgram } from '../../inline/inline.ts';
import { baseName } from '../../paths.ts';
import type { Surroundings } from '../../spec.ts';
import { isKnown, type Word } from '../../word.ts';

/** Entry scripts that frameworks put in a project, and that have specs of their own. */
const FRAMEWORK_SCRIPTS = ['manage.py', 'artisan', 'console', 'rails', 'rake'];

function isStandardInput(path: Word): boolean {
  return isKnown(path) && /^(-|\/dev\/stdin|\/dev\/fd\/0|\/proc\/self\/fd\/0)$/.test(path);
}

/** It runs code from this file, which nobody has read. */
export function namesCodeFile(path: Word, conduct: Conduct): void {
  conduct.scope = 'open';
  conduct.harmless = false;
  conduct.code.push(isStandardInput(path) ? { in: 'stdin' } : { in: 'file', path });
}

/** The operands are a script and its arguments. With none, the script is standard input. */
export function namesScript([script = '-', ...args]: readonly Word[], conduct: Conduct): void {
  namesCodeFile(script, conduct);
  const name = isKnown(script) ? baseName(script) : '';
  if (FRAMEWORK_SCRIPTS.includes(name)) conduct.runsCommand([name, ...args], { inProcess: true });
}

/** The code is an argument. */
export function runsCodeWord(program: InlineProgram, conduct: Conduct, surroundings: Surroundings): void {
  conduct.code.push({ in: 'word', word: program.code });
  followInlineCode(program, conduct, surroundings);
}

/** As `namesScript`, except that a script on standard input which the command supplies is inline code. */
export function runsScript(program: Omit<InlineProgram, 'code'>, conduct: Conduct, surroundings: Surroundings): void {
  const [script = '-', ...args] = program.args;
  if (!isStandardInput(script) || surroundings.stdin === undefined) namesScript(program.args, conduct);
  else {
    conduct.code.push({ in: 'stdin' });
    followInlineCode({ ...program, args, code: surroundings.stdin }, conduct, surroundings);
  }
}
