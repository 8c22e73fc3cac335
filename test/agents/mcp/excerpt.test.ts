import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Excerpt } from '../../../src/agents/mcp/excerpt.ts';

function excerptOf(chunks, half) {
  const excerpt = new Excerpt(half);
  for (const chunk of chunks) excerpt.add(Buffer.from(chunk));
  return String(excerpt);
}

test('keeps both ends, however the text is cut into chunks', () => {
  const keepsEnds = (chunks) => {
    const text = chunks.join('');
    const shortened = `${text.slice(0, 8)}\n[… ${text.length - 16} bytes left out …]\n${text.slice(-8)}`;
    expect(excerptOf(chunks, 8)).toBe(text.length > 16 ? shortened : text);
  };
  fc.assert(fc.property(fc.array(fc.string()), keepsEnds), { seed: 1 });
});

test('shows no half of a character', () => {
  expect(excerptOf(['€€'], 4)).toBe('€€');
  expect(excerptOf(['€€€€'], 4)).toBe('€\n[… 4 bytes left out …]\n€');
});
