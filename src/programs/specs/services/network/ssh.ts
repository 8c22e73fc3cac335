import type { Call } from '../../../call.ts';
import type { Conduct } from '../../../conduct.ts';
import { resolveWord } from '../../../paths.ts';
import { readArgv } from '../../../read-argv.ts';
import type { ProgramSpec, Surroundings } from '../../../spec.ts';
import { concat, isKnown, joinWords, type Word } from '../../../word.ts';
import { afterPrefix } from '../../shared/words.ts';

const PROMPT_HELPERS = ['*askpass*', 'ssh-sk-helper', 'ssh-pkcs11-helper'];

// The key after `-i` is the program's own: it proves who the user is, and goes nowhere.
export const SSH: ProgramSpec = {
  name: 'ssh|slogin',
  options: `-4, -6, -A, -a, -C, -f, -G, -g, -K, -k, -M, -N, -n, -q, -s, -T, -t, -V, -v, -X, -x, -Y, -y, -B=, -b=, -c=,
    -D=, -E=edit, -e=, -F=, -I=, -i=, -J=, -L=, -l=, -m=, -O=, -o=, -P=, -p=, -Q=, -R=, -S=, -W=, -w=`,
  syntax: { optionsFirst: true },
  effects: ['network', 'network:send'],
  helpers: ['ssh', 'ssh-keysign', ...PROMPT_HELPERS],
  refine(call, conduct, surroundings): void {
    // ssh reads options again after the destination.
    const [destination, ...rest] = call.operands;
    const after = readArgv('ssh', SSH, ['ssh', ...rest]).call;
    for (const option of after.options) call.options.push(option);
    for (const log of after.values('-E')) conduct.uses('edit', log);
    call.operands = destination === undefined ? [] : [destination, ...after.operands];
    runLocalCommands(call, conduct, surroundings);
    if (call.has('-L', '-D')) conduct.effects.add('network:listen');
    if (call.has('-X', '-Y')) conduct.scope = 'open';
    if (destination === undefined || call.has('-N', '-W', '-s', '-G', '-O')) return;

    const command = after.operands.length > 0 ? joinWords(after.operands, ' ') : settings(call, 'RemoteCommand')[0];
    const code = command ?? (call.has('-n') ? undefined : surroundings.stdin);
    if (command === undefined && code !== undefined) conduct.code.push({ in: 'stdin' });
    if (code !== undefined) conduct.runsShell(code, { remote: true, ownStdin: command === undefined });
  },
};

/** The values of `-o Name=value` and `-o 'Name value'`. */
function settings(call: Call, names: string): Word[] {
  const key = new RegExp(`^\\s*(${names})(\\s*=\\s*|\\s+)`, 'i');
  return call.values('-o').flatMap((setting) => afterPrefix(setting, key) ?? []);
}

/** ssh fills in `%h` and the like and uses the user's own shell, so these commands are judged but cannot be pinned. */
export function runLocalCommands(call: Call, conduct: Conduct, surroundings: Surroundings): void {
  for (const code of settings(call, 'ProxyCommand|LocalCommand|KnownHostsCommand')) {
    if (code === 'none') continue;
    conduct.runsShell(code, { ownStdin: true });
    if (isKnown(code)) conduct.scope = 'open';
  }
  if (call.has('-J') || settings(call, 'ProxyJump').length > 0 || configRunsCommands(call, surroundings)) {
    conduct.scope = 'open';
  }
}

function configRunsCommands(call: Call, surroundings: Surroundings): boolean {
  const chosen = call.value('-F');
  const paths = chosen
    ? [chosen]
    : [concat(surroundings.env('HOME') ?? '~', '/.ssh/config'), ...systemConfigs(surroundings)];
  return paths.some((path) => {
    const text = surroundings.readFile(path) ?? '';
    return !isKnown(text) || text.split('\n').some((line) => RUNNING_SETTINGS.some((form) => form.test(line.trim())));
  });
}

/** Included files could hold anything, apart from the system's own, which are read too. */
const RUNNING_SETTINGS = [
  /^(ProxyCommand|ProxyJump|LocalCommand|KnownHostsCommand|ForwardX11[\s=]+yes|Match\b.*\bexec)\b/i,
  /^Include\b(?!\s+\/etc\/ssh\/ssh_config\.d\/)/i,
];

function systemConfigs({ fs }: Surroundings): string[] {
  const directory = '/etc/ssh/ssh_config.d';
  return ['/etc/ssh/ssh_config', ...(fs?.readDirectory(directory) ?? []).map((name) => `${directory}/${name}`)];
}

export const SSH_TOOLS: readonly ProgramSpec[] = [
  SSH,
  {
    name: 'ssh-keygen',
    options: `-f=, -t=, -b=, -C=, -N=, -P=, -m=, -E=, -F=, -R=, -r=, -s=, -I=, -n=, -O=, -V=, -Y=, -z=, -Z=, -a=, -D=,
      -M=, -w=`,
    helpers: PROMPT_HELPERS,
    refine(call, conduct, { cwd, fs }): void {
      const file = call.value('-f');
      if (file === undefined || call.has('-l', '-y', '-e', '-i', '-B', '-L', '-F', '-Q', '-Y', '-r', '-s')) return;
      // A key in a new file replaces none.
      const path = resolveWord(cwd, file);
      if (fs && isKnown(path) && !fs.stat(path)) return;
      conduct.uses(call.has('-p', '-c', '-R', '-H') ? 'edit' : 'write', file);
    },
  },
  { name: 'ssh-add', options: '-t=, -E=, -H=, -h=, -S=, -s=, -e=', helpers: PROMPT_HELPERS },
  { name: 'ssh-keyscan', options: '-f=read, -p=, -T=, -t=', effects: ['network'] },
  { name: 'ssh-copy-id|mosh|sshfs|autossh', effects: ['network'], scope: 'open' },
];
