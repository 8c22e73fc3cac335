import type { Conduct } from '../../conduct.ts';
import { followInlineCode, type InlineProgram } from '../../inline/inline.ts';
import { baseName, resolveWord } from '../../paths.ts';
import type { Surroundings } from '../../spec.ts';
import { isKnown, type Word } from '../../word.ts';

/** Entry scripts of programs that have specs of their own. */
const ENTRY_SCRIPT = /^(manage\.py|artisan|console|rails|rake)$|^(npm|npx|pnpm|yarn)(?:-cli)?\.c?js$/;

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
  const [, whole, stem] = (isKnown(script) && ENTRY_SCRIPT.exec(baseName(script))) || [];
  const name = whole ?? stem;
  if (name !== undefined) conduct.runsCommand([name, ...args], { inProcess: true });
}

/** The code is an argument. */
export function runsCodeWord(program: InlineProgram, conduct: Conduct, surroundings: Surroundings): void {
  conduct.code.push({ in: 'word', word: program.code });
  followInlineCode(program, conduct, surroundings);
}

/**
 * As `namesScript`, except that a script on standard input which the command supplies is inline code. A new file that
 * the command wrote stays open, but is followed too, so that the policy sees what it does.
 */
export function runsScript(program: Omit<InlineProgram, 'code'>, conduct: Conduct, surroundings: Surroundings): void {
  const [script = '-', ...args] = program.args;
  const isSupplied = isStandardInput(script) && surroundings.stdin !== undefined;
  if (isSupplied) conduct.code.push({ in: 'stdin' });
  else namesScript(program.args, conduct);
  const code = isSupplied ? surroundings.stdin : textWrittenTo(script, surroundings);
  if (code !== undefined) followInlineCode({ ...program, args, code }, conduct, surroundings);
}

/** What the command itself put in the file, when it is not on the disk yet. */
function textWrittenTo(path: Word, surroundings: Surroundings): string | undefined {
  const file = resolveWord(surroundings.cwd, path);
  if (!isKnown(file) || surroundings.fs?.stat(file)) return undefined;
  const text = surroundings.readFile(file);
  return isKnown(text) ? text : undefined;
}
