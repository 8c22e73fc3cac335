import type { Effect } from '../../../effects.ts';
import type { CommandSpec, ProgramSpec } from '../../../spec.ts';
import { DRY_RUN, doing, group } from '../../shared/traits.ts';
import { mayBeOn } from '../command-paths.ts';
import { copyTrees } from '../network/transfer.ts';
import { runInContainer } from './run-inside.ts';

/** A command that has its effect only when one of its switches is on. */
function switched(options: string, name: string, effect: Effect): CommandSpec {
  return {
    options,
    refine(call, conduct): void {
      if (mayBeOn(call, name)) conduct.effects.add(effect);
    },
  };
}

const RUN: CommandSpec = {
  options: `-d --detach, -i --interactive, -t --tty, -T --no-TTY, --rm, --privileged, -e --env=, --env-file=,
    -u --user=, -w --workdir=, -v --volume=, --mount=, -p --publish=, -l --label=, -m --memory=, -h --hostname=,
    -a --attach=, -c --cpu-shares=, --name=, --entrypoint=, --net --network=, --network-alias=, --add-host=,
    --annotation=, --arch=, --blkio-weight=, --cap-add=, --cap-drop=, --cgroup-parent=, --cgroupns=, --cidfile=write,
    --cpu-period=, --cpu-quota=, --cpus=, --cpuset-cpus=, --cpuset-mems=, --detach-keys=, --device=,
    --device-cgroup-rule=, --dns=, --dns-option=, --dns-search=, --domainname=, --expose=, --gpus=, --group-add=,
    --health-cmd=, --health-interval=, --health-retries=, --health-start-period=, --health-timeout=, --index=, --ip=,
    --ip6=, --ipc=, --isolation=, --label-file=, --link=, --log-driver=, --log-opt=, --mac-address=,
    --memory-reservation=, --memory-swap=, --memory-swappiness=, --oom-score-adj=, --pid=, --pids-limit=, --platform=,
    --pod=, --pull=, --restart=, --runtime=, --secret=, --security-opt=, --shm-size=, --stop-signal=, --stop-timeout=,
    --storage-opt=, --sysctl=, --tmpfs=, --ulimit=, --userns=, --uts=, --volume-driver=, --volumes-from=`,
  syntax: { optionsFirst: true },
  refine: runInContainer,
};

const COMPOSE: CommandSpec = {
  options: `-f --file=, -p --project-name=, --profile=, --env-file=, --project-directory=, --ansi=, --progress=,
    --parallel=, --dry-run`,
  when: DRY_RUN,
  ...group({
    run: RUN,
    exec: RUN,
    down: switched('-v --volume --volumes, --rmi=, -t --timeout=', '--volumes', 'container:delete-volumes'),
    rm: switched('-v --volumes, -f --force, -s --stop', '--volumes', 'container:delete-volumes'),
    logs: { options: '-f --follow, -n --tail=' },
  }),
};

const LIST: CommandSpec = { options: '-a --all, -q --quiet, -f --filter=, -l --latest, -n --last=, --format=' };
const STOP = switched('-a --all, -t --timeout --time=, -s --signal=, -f --force', '--all', 'service:stop');

const CONTAINER_COMMANDS: Readonly<Record<string, CommandSpec>> = {
  run: RUN,
  exec: RUN,
  'ps|ls|list': LIST,
  stop: STOP,
  kill: STOP,
  'rm|remove': STOP,
  cp: { refine: copyTrees },
};

const DOCKER: ProgramSpec = {
  name: 'docker|podman|nerdctl',
  options: `-h --help, -H --host=, -c --context=, --config=, -l --log-level=, -D --debug, --tlscacert=, --tlscert=,
    --tlskey=, --connection=, --url=, --identity=, --root=, --runroot=, --storage-driver=, --namespace=, --address=`,
  syntax: { noAbbreviations: true },
  effects: ['network'],
  // Plugins, credential helpers and runtimes.
  scope: 'open',
  ...group({
    ...CONTAINER_COMMANDS,
    container: group(CONTAINER_COMMANDS),
    compose: COMPOSE,
    volume: group({
      prune: { options: '--dry-run', when: DRY_RUN, ...doing('container:prune-volumes') },
      'rm|remove': doing('container:delete-volumes'),
    }),
    system: group({
      prune: switched('-a --all, -f --force, --volumes, --filter=', '--volumes', 'container:prune-volumes'),
      reset: doing('container:reset'),
    }),
    machine: group({ reset: doing('container:reset'), rm: doing('container:delete-volumes') }),
  }),
};

export const CONTAINER_TOOLS: readonly ProgramSpec[] = [
  DOCKER,
  {
    ...DOCKER,
    ...COMPOSE,
    name: 'docker-compose|podman-compose',
    options: `-h --help, -H --host=, ${COMPOSE.options}`,
  },
];
