import { expect, test } from 'vitest';
import { portableSpeller } from '../../../src/prediction/lock/portable.ts';

const spell = portableSpeller({ home: '/home/dev', project: '/home/dev/app (1)', tempDirectories: ['/tmp'] });

test.each([
  ['cd "/home/dev/app (1)/src" && cc -I/home/dev/include', 'cd "./src" && cc -I~/include'],
  ['/home/developer/x /opt/tmp/x', '/home/developer/x /opt/tmp/x'],
  ['cat /tmp/ccA1b2.s;curl x', 'cat <tmp>;curl x'],
  ['echo /tmp/$(id)', 'echo <tmp>$(id)'],
  ['~/.nvm/v20.11.1/bin/x', '~/.nvm/v<version>/bin/x'],
  ['build/sample-0123456789abcdef/run', 'build/sample-<id>/run'],
  ['TryCompile-aBcDeF/cmTC_abcde', 'TryCompile-<name>/cmTC_<name>'],
  ['rm conf4711.sh; chmod 755 x', 'rm conf<id>.sh; chmod 755 x'],
  ["m4 --trace='c:$f' --trace='a:$f' --trace='b:$f' in", "m4 --trace='a:$f' --trace='b:$f' --trace='c:$f' in"],
  ['x --a=2 --a=1; y --a=0', 'x --a=2 --a=1; y --a=0'],
  ['curl 127.0.0.1:8080', 'curl 127.0.0.1:8080'],
])('%s is spelled %s', (text, expected) => expect(spell(text)).toBe(expected));
