import { expect, it } from 'vitest';
import { interpretArgv } from '../../../../support/interpret.ts';

it.each([
  [['ssh', '-p', '22', 'host', 'rm', '-rf', 'a b'], ['sh: rm -rf a b']],
  [['ssh', 'host', '-t', '-p', '22', '--', 'ls', '-l'], ['sh: ls -l']],
  [['ssh', '-o', 'RemoteCommand uptime', 'host'], ['sh: uptime']],
  [['ssh', '-oproxycommand=nc %h %p', '-N', 'host'], ['sh: nc %h %p']],
  [['rsync', '-e', 'ssh -o "ProxyCommand=nc %h 22"', 'a', 'host:b'], ['sh: nc %h 22']],
  [['rsync', '-e', 'tunnel -q', 'a', 'host:b'], ['tunnel -q <words>']],
  [['rsync', '-e', 'tunnel', 'a', 'b'], []],
  [['nc', '-lvp', '4444', '-e', '/bin/sh -i'], ['/bin/sh -i']],
  [['ncat', '--sh-exec', 'cat a', 'host', '1'], ['sh: cat a']],
  [['socat', 'tcp:host:1', "exec:'bash -li',pty,stderr"], ['bash -li']],
  [['socat', 'TCP-LISTEN:1,fork', 'SYSTEM:date'], ['sh: date']],
])('%j', (argv, runs) => expect(interpretArgv(argv).runs).toEqual(runs));

it('gives the standard input to the remote shell when there is no command', () => {
  expect(interpretArgv('ssh host', { stdin: 'reboot\n' }).conduct.runs).toMatchObject([
    { code: 'reboot\n', remote: true },
  ]);
  expect(interpretArgv('ssh -N host', { stdin: 'reboot\n' }).runs).toEqual([]);
});

it('is open only when the configuration can start programs', () => {
  const scopeWith = (config: string) =>
    interpretArgv('ssh host', { env: { HOME: '/h' }, files: { '/h/.ssh/config': config } }).conduct.scope;
  expect(scopeWith('Host a\n  User b\n# ProxyCommand x\n')).toBe('closed');
  expect(scopeWith('Host a\r\n  proxycommand=cloudflared access ssh\r\n')).toBe('open');
  expect(scopeWith('\uFEFFInclude work/*\n')).toBe('open');
});

it.each([
  ['curl a.example', ['network']],
  ['curl --json {} a.example', ['network', 'network:send']],
  ['curl file:///a', []],
  ['scp host:a b', ['network']],
  ['rsync -a a/b:c d', []],
  ['nc -z host 22', ['network']],
  ['socat TCP4-LISTEN:1 -', ['network', 'network:listen', 'network:send']],
  ['openssl s_client -connect host:443', ['network', 'network:send']],
  ['openssl base64 -d', ['decode']],
])('%s', (command, effects) => expect(interpretArgv(command).effects).toEqual(effects));
