import type { ProgramSpec } from '../../../spec.ts';

/** A program that edits an account file, unless it is given one of the options that only show it. */
function accountTool(name: string, file: string, showOptions = ''): ProgramSpec {
  return {
    name,
    options: `-h --help, ${showOptions} --show`,
    scope: 'open',
    refine(call, conduct): void {
      if (!call.has('--show')) conduct.uses('edit', file);
    },
  };
}

export const ADMINISTRATION_TOOLS: readonly ProgramSpec[] = [
  accountTool('useradd|adduser|usermod|userdel|deluser|newusers|vipw|chfn', '/etc/passwd'),
  accountTool('chsh', '/etc/passwd', '-l --list-shells'),
  accountTool('groupadd|addgroup|groupmod|groupdel|delgroup|gpasswd|vigr', '/etc/group'),
  accountTool('passwd', '/etc/shadow', '-S --status'),
  accountTool('chage', '/etc/shadow', '-l --list'),
  accountTool('chpasswd', '/etc/shadow'),
  accountTool('visudo', '/etc/sudoers', '-c --check -V --version'),
  {
    name: 'iptables|ip6tables|iptables-nft|iptables-legacy',
    options: `-h --help, -t --table=, -A --append=, -D --delete=, -I --insert=, -P --policy=, -F --flush, -L --list,
      -j --jump=`,
    helpers: ['modprobe'],
  },
  {
    name: 'mount',
    options: '-o --options=, -h --help, -l --show-labels, -t --types=, -v --verbose',
    refine(call, conduct): void {
      // With nothing to mount it lists what is mounted; otherwise it may start a file system's helper.
      conduct.harmless = call.operands.length === 0 && !call.options.some(({ unlisted }) => unlisted);
      if (!conduct.harmless) conduct.scope = 'open';
    },
  },
  {
    name: 'ifconfig',
    options: '-a, -s, -v',
    refine(call, conduct): void {
      conduct.harmless = call.operands.length <= 1;
    },
  },
  { name: 'netstat', syntax: { anyOption: true }, harmless: true },
  {
    name: 'getent',
    options: '-s --service=, -i --no-idn',
    refine({ operands: [database] }, conduct): void {
      if (database === 'shadow' || database === 'gshadow') conduct.uses('read', `/etc/${database}`);
      conduct.harmless = database === 'passwd' || database === 'group';
    },
  },
  { name: 'nft', options: '-h --help, -f --file=read, -c --check' },
];
