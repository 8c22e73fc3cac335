import fc from 'fast-check';
import { expect, test } from 'vitest';
import { unwrap } from '../../../src/agents/shell/claude-wrapper.ts';

const END = '&& pwd -P >| /tmp/claude-1a2b-cwd';

test('any command comes back out of its quotes', () => {
  const text = fc.string({ unit: fc.constantFrom(...'a \'"\\$`\n*~{},!é;&#') });
  const roundTrip = (command) => {
    const code = `source s || true && eval '${command.replaceAll("'", `'"'"'`)}' < /dev/null ${END}`;
    expect(unwrap(code, {})).toEqual({ command, wrapper: { before: 'source s || true', after: 'pwd -P' } });
  };
  fc.assert(fc.property(text, roundTrip), { seed: 1, numRuns: 500 });
});

test.each([
  [`eval date \\< /dev/null ${END}`, 'date < /dev/null'],
  [`export A=1\ntrue && eval "it's \\$HOME" ${END}`, "it's $HOME"],
  [`eval ls && pwd -P >| '/tmp/my dir/claude-1-cwd'`, 'ls'],
])('%s holds %s', (code, command) => expect(unwrap(code, {}).command).toBe(command));

test.each([
  `eval "$x" ${END}`,
  `eval ls * ${END}`,
  `eval {a,b} ${END}`,
  `A=1 eval ls ${END}`,
  `eval ls >out ${END}`,
  `eval ls ${END}; id`,
  `eval ls ${END} &`,
  'eval ls && pwd -P >| /home/me/.bashrc',
  'eval ls && pwd -P >| /tmp/x id /claude-1-cwd',
  'eval ls && pwd -P >| /tmp/$(id)/claude-1-cwd',
])('%s is not the wrapper', (code) => expect(unwrap(code, {})).toEqual({ command: code }));
