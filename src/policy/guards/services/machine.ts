import type { Invocation } from '../../../analysis/types.ts';
import { sourcesOf } from '../../../programs/word.ts';
import { byEffect, hasEffect } from '../by-effect.ts';
import { CONTAINER_RUNTIMES } from '../containers.ts';
import type { Guard, Match, Scene } from '../guard.ts';
import { either, when } from '../match.ts';
import { has } from '../options.ts';

function isContainerCommand({ program, subcommands }: Invocation, verbs: readonly string[]): boolean {
  const [first, second] = subcommands;
  return CONTAINER_RUNTIMES.includes(program) && verbs.includes((first === 'container' ? second : first) ?? '');
}

/** The containers to stop come from a listing that picks none out. */
function stopsEveryContainer(invocation: Invocation, { analysis }: Scene): boolean {
  if (!isContainerCommand(invocation, ['stop', 'kill', 'rm'])) return false;
  const sources = invocation.operands.flatMap(sourcesOf).flatMap((id) => analysis.invocations[id] ?? []);
  const listsAll = (source: Invocation): boolean =>
    isContainerCommand(source, ['ps']) && !has(source, '--filter', '--latest', '--last');
  return sources.length > 0 && sources.every(listsAll);
}

export const MACHINE_GUARDS: readonly Guard[] = [
  {
    id: 'fs-volume-destroy',
    level: 'deny',
    reason: 'destroys a logical volume, storage pool or dataset with all its data',
    instead: 'show what would go with lvremove --test or zfs destroy -n, and leave the removal to the user',
    stops: ['lvremove -f vg0/data', 'sudo lvm vgremove vg0', 'zpool destroy tank', 'zfs destroy -r tank/home'],
    spares: ['lvremove --test vg0/data', 'zfs destroy -nv tank/home', 'zpool status tank'],
    ...byEffect('volume:destroy', 'zfs', 'zpool', 'lvm'),
  },
  {
    id: 'fs-startup-management',
    level: 'ask',
    reason: 'changes what starts at boot or on a schedule',
    instead: 'start the program for now only, or ask the user to make it permanent',
    stops: [
      'systemctl --user enable sync.service',
      'sudo systemctl mask auditd',
      'crontab -r',
      "echo '@reboot /opt/job' | crontab -",
      'launchctl disable system/com.example.agent',
    ],
    spares: ['systemctl is-enabled nginx', 'systemctl enable --runtime sync.service', 'crontab -u deploy -l'],
    ...byEffect('system:startup'),
  },
  {
    id: 'sys-power',
    level: 'deny',
    reason: 'shuts down, restarts or suspends the machine',
    instead: 'tell the user that a restart is needed',
    stops: ['shutdown -h now', 'sudo reboot', 'systemctl suspend', 'init 0', 'systemctl start poweroff.target'],
    spares: ['shutdown -c', 'systemctl --dry-run reboot', 'last reboot', 'echo "reboot after the upgrade"'],
    ...byEffect('system:power', 'init', 'telinit'),
  },
  {
    id: 'sys-service-stop',
    level: 'ask',
    reason: 'stops a service, or every container, that others may rely on',
    instead: 'stop only what you started, by its name',
    stops: [
      'sudo systemctl stop postgresql',
      'service nginx stop',
      'systemctl isolate rescue.target',
      'podman stop --all',
      'docker stop $(docker ps -q)',
      'docker ps -aq | xargs docker rm -f',
    ],
    spares: [
      'systemctl restart nginx',
      'service nginx status',
      'docker stop web',
      'docker stop $(docker ps -q --filter name=test)',
    ],
    programs: ['systemctl', ...CONTAINER_RUNTIMES].join('|'),
    effects: ['service:stop'],
    test: (invocation, scene): Match =>
      either(hasEffect(invocation, 'service:stop', ['systemctl']), when(stopsEveryContainer(invocation, scene))),
  },
];
