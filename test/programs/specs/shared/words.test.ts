import { expect, test } from 'vitest';
import { afterPrefix, splitQuoted } from '../../../../src/programs/specs/shared/words.ts';
import { concat, unknownWord } from '../../../../src/programs/word.ts';

test('an alias is split at blanks outside quotes', () => {
  expect(splitQuoted(`log --format='%h %s' "a \\"b" c\\ d $x`)).toEqual(['log', '--format=%h %s', 'a "b', 'c d', '$x']);
});

test('a prefix counts only where it is known', () => {
  const text = unknownWord('variable');
  expect(afterPrefix(concat('exec=', text), /^exec=/)).toEqual(text);
  expect(afterPrefix('exec=', /^exec=/)).toBe('');
  expect(afterPrefix(concat(text, 'exec='), /^exec=/)).toBeUndefined();
});
