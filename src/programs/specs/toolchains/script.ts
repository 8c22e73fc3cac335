import type { Conduct } from '../../conduct.ts';
import { isKnown, type Word } from '../../word.ts';

export function isStandardInput(path: Word): boolean {
  return isKnown(path) && /^(-|\/dev\/stdin|\/dev\/fd\/0|\/proc\/self\/fd\/0)$/.test(path);
}

/** It runs code from this file, which nobody has read. */
export function namesCodeFile(path: Word, conduct: Conduct): void {
  conduct.scope = 'open';
  conduct.harmless = false;
  conduct.code.push(isStandardInput(path) ? { in: 'stdin' } : { in: 'file', path });
}
