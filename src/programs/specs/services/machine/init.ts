import type { ProgramSpec } from '../../../spec.ts';
import { isKnown } from '../../../word.ts';
import { doing, each, group } from '../../shared/traits.ts';

const POWER = doing('system:power');
const STARTUP = doing('system:startup');
const STOP = doing('service:stop');

const POWER_COMMANDS = each(
  'poweroff reboot halt kexec soft-reboot suspend hibernate hybrid-sleep suspend-then-hibernate sleep',
  POWER,
);

const SYSTEMCTL: ProgramSpec = {
  name: 'systemctl|loginctl',
  options: `-h --help, --user, --system, --now, --runtime, --dry-run, -f --force, -t --type=, -p --property=, -P=,
    -s --signal=, -H --host=, -M --machine=, -n --lines=, -o --output=, --state=, --root=, --job-mode=, --kill-whom=,
    --message=, --when=`,
  // Pagers, editors, password agents and SysV scripts.
  scope: 'open',
  subcommands: {
    ...POWER_COMMANDS,
    ...each('stop kill isolate rescue emergency exit', STOP),
    ...each('enable reenable unmask link preset preset-all revert edit set-default add-wants add-requires', STARTUP),
    ...each('disable mask', { ...STARTUP, when: { '--now': STOP } }),
    '*': {},
  },
  refine(call, conduct): void {
    const startsTarget = /^(start|isolate)$/.test(call.subcommands[0] ?? '');
    const targets = call.operands.filter(isKnown).map((unit) => unit.replace(/\.target$/, ''));
    if (startsTarget && targets.some((unit) => Object.hasOwn(POWER_COMMANDS, unit)))
      conduct.effects.add('system:power');
    if (call.has('--runtime')) conduct.effects.delete('system:startup');
    // systemctl(1): only the commands that change the system's state honour `--dry-run`.
    const changesState =
      conduct.effects.has('system:power') || /^(rescue|emergency|exit)$/.test(call.subcommands[0] ?? '');
    conduct.inert = (changesState && !startsTarget && call.has('--dry-run')) || call.value('--when') === 'cancel';
  },
};

export const INIT_TOOLS: readonly ProgramSpec[] = [
  SYSTEMCTL,
  {
    name: 'service|rc-service|invoke-rc.d',
    options: '-h --help',
    scope: 'open',
    refine({ operands }, conduct): void {
      if (operands[1] === 'stop' || operands[1] === 'force-stop') conduct.effects.add('service:stop');
    },
  },
  { name: 'update-rc.d', options: '-n', scope: 'open', ...STARTUP, when: { '-n': { inert: true } } },
  {
    name: 'supervisorctl',
    options: '-h --help, -c --configuration=',
    scope: 'open',
    ...group(each('stop shutdown', STOP)),
  },
  {
    name: 'launchctl',
    scope: 'open',
    ...group({
      ...each('enable disable load bootstrap submit', STARTUP),
      ...each('stop kill bootout remove', STOP),
      unload: { ...STOP, options: '-w', when: { '-w': STARTUP } },
      reboot: POWER,
    }),
  },
  {
    name: 'crontab',
    options: '-h --help, -u=, -l, -r, -e, -i, -n -T, -V',
    operands: 'read',
    when: { '-e': { scope: 'open' } },
    refine(call, conduct): void {
      if (!call.has('-l', '-T', '-V')) conduct.effects.add('system:startup');
    },
  },
  {
    name: 'at|batch',
    options: '-f=read, -q=, -t=, -l, -c, -r -d',
    // The job is started later by the daemon, out of the supervisor's sight.
    refine(call, conduct, { stdin, readFile }): void {
      const file = call.value('-f');
      const job = file === undefined ? stdin : readFile(file);
      if (job === undefined || call.has('-l', '-c', '-d')) return;
      conduct.code.push(file === undefined ? { in: 'stdin' } : { in: 'file', path: file });
      conduct.runsShell(job, { remote: true, ownStdin: true });
    },
  },
  {
    name: 'shutdown',
    options: '--help, -h, -H --halt, -P --poweroff, -r --reboot, -c, -k, --show, -t=',
    scope: 'open',
    ...POWER,
    when: { '-c|-k|--show': { inert: true } },
  },
  {
    name: 'reboot|halt|poweroff|pm-suspend|pm-hibernate',
    options: '--help, -f --force, -p --poweroff, -w --wtmp-only',
    scope: 'open',
    ...POWER,
    when: { '--wtmp-only': { inert: true } },
  },
  { name: 'init|telinit', scope: 'open', subcommands: { ...each('0 6', POWER), '1|s|S': STOP } },
];
