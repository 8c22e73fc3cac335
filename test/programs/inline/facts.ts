import { expect, test } from 'vitest';
import type { Word } from '../../../src/programs/word.ts';
import { interpretArgv, type World } from '../../support/interpret.ts';

/** All that a call is found to do, as lines to compare. */
export function facts(argv: string | readonly Word[], world: World = {}): string[] {
  const { conduct, runs, files, effects } = interpretArgv(argv, { env: { HOME: '/home/dev' }, ...world });
  return [
    ...runs,
    ...files.map((file, index) => (conduct.files[index]?.recursive ? `${file} -r` : file)),
    ...effects,
    ...(conduct.holes.length > 0 ? ['hole'] : []),
    ...(conduct.scope === 'open' ? ['open'] : []),
  ];
}

/** Each row is code, then the facts that it must give. */
export function testCode(interpreter: readonly string[], rows: readonly (readonly string[])[]): void {
  test.each(rows)('%s', (code, ...expected) => expect(facts([...interpreter, code])).toEqual(expected));
}
