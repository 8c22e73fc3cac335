import { readFileSync } from 'node:fs';
import { runInNewContext } from 'node:vm';
import { expect, it } from 'vitest';
import { analyze } from '../../src/analysis/analyze.ts';

it('the example in docs/specs.md gives what its comment says', () => {
  const page = readFileSync(new URL('../../docs/specs.md', import.meta.url), 'utf8');
  const [, code = '', result = ''] = /```js\nimport .*?\n(.*?)\n\/\/ (.*?)\n```/s.exec(page) ?? [];
  expect(result).not.toBe('');
  expect(runInNewContext(code, { analyze })).toEqual(runInNewContext(result));
});
