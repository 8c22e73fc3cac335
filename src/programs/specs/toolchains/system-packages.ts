import type { CommandSpec, ProgramSpec } from '../../spec.ts';
import { DRY_RUN } from '../shared/traits.ts';
import { FETCHES, INSTALLS, printsPath, UNINSTALLS } from './traits.ts';

const SUBCOMMANDS: Readonly<Record<string, CommandSpec>> = {
  'install|reinstall|add': INSTALLS,
  'upgrade|dist-upgrade|full-upgrade|refresh': INSTALLS,
  'remove|uninstall|erase|del': UNINSTALLS,
  purge: UNINSTALLS,
  autoremove: UNINSTALLS,
  update: FETCHES,
  '*': {},
};

export const SYSTEM_PACKAGE_SPECS: readonly ProgramSpec[] = [
  {
    name: 'apt|apt-get|aptitude',
    scope: 'open',
    options: `-o --option=, -c --config-file=, -t --target-release=, -y --assume-yes --yes, -q --quiet, --purge,
      -s --simulate --just-print --no-act --recon --dry-run, -f --fix-broken, --no-install-recommends`,
    when: DRY_RUN,
    subcommands: { ...SUBCOMMANDS, 'build-dep': INSTALLS, download: FETCHES, source: FETCHES },
  },
  { name: 'apt-cache', scope: 'open', subcommands: { '*': {} } },
  {
    name: 'dpkg',
    scope: 'open',
    syntax: { noAbbreviations: true },
    options: `-i --install, -r --remove, -P --purge, --unpack, --configure, -l --list, -L --listfiles, -s --status,
      -S --search, --no-act --simulate --dry-run, --root=, --admindir=`,
    when: { '--install|--remove|--purge|--unpack|--configure': UNINSTALLS, ...DRY_RUN },
  },
  {
    name: 'dpkg-query',
    harmless: true,
    helpers: ['sh', 'pager', 'less', 'more'],
    options: '-l --list, -W --show, -L --listfiles, -s --status, -S --search, -f --showformat=, --no-pager',
  },
  {
    name: 'dnf|yum|microdnf|zypper|apk|snap|flatpak|port',
    scope: 'open',
    options: '-y --assumeyes, -q --quiet, --enablerepo=, --disablerepo=, --setopt=, -X --repository=, -t --virtual=',
    subcommands: SUBCOMMANDS,
  },
  {
    name: 'rpm',
    scope: 'open',
    options: '-q --query, -i --install, -U --upgrade, -F --freshen, -e --erase',
    refine(call, conduct): void {
      if (!call.has('--query') && call.has('--install', '--upgrade', '--freshen', '--erase')) {
        conduct.effects.add('package:install');
      }
    },
  },
  {
    name: 'pacman',
    scope: 'open',
    options: '-S --sync, -R --remove, -U --upgrade, -Q --query, --noconfirm',
    when: { '--sync': INSTALLS, '--remove|--upgrade': UNINSTALLS },
  },
  {
    name: 'brew',
    scope: 'open',
    options: '--prefix, --cellar, --repo --repository, --cache, --cask, -n --dry-run',
    when: DRY_RUN,
    subcommands: { ...SUBCOMMANDS, bundle: INSTALLS, tap: FETCHES },
    refine(call, conduct): void {
      if (call.has('--prefix', '--cellar', '--repository', '--cache')) printsPath(conduct);
    },
  },
];
