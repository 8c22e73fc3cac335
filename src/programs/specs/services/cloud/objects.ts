import type { Call } from '../../../call.ts';
import type { Conduct } from '../../../conduct.ts';
import type { CommandSpec, ProgramSpec, Surroundings } from '../../../spec.ts';
import { showWord, type Word } from '../../../word.ts';
import { DRY_RUN, doing, group, OPEN_CLIENT } from '../../shared/traits.ts';
import { mayBeOn } from '../command-paths.ts';
import { copyTrees, isRemotePath, transfer } from '../network/transfer.ts';

export function copyObjects(call: Call, conduct: Conduct, surroundings: Surroundings): void {
  transfer(call.operands, mayBeOn(call, '--recursive'), conduct, surroundings);
}

/** Makes the destination's contents those of the source. */
export function syncObjects(
  paths: readonly Word[],
  deletes: boolean,
  conduct: Conduct,
  surroundings: Surroundings,
): void {
  const [, destination] = paths;
  transfer(paths.slice(0, 2), true, conduct, surroundings);
  if (!deletes || destination === undefined) return;
  conduct.effects.add('storage:delete');
  if (!isRemotePath(destination)) conduct.uses('delete', destination, { recursive: true });
}

export function deletesManyObjects(call: Call): boolean {
  return mayBeOn(call, '--recursive') || call.operands.some((url) => showWord(url).includes('*'));
}

const COPY: CommandSpec = { refine: copyObjects };

const REMOVE: CommandSpec = {
  refine(call, conduct): void {
    if (deletesManyObjects(call)) conduct.effects.add('storage:delete');
  },
};

/** A sync that deletes only when the given switch is on. */
function syncing(deleteSwitch: string): CommandSpec {
  return {
    refine: (call, conduct, surroundings): void =>
      syncObjects(call.operands, mayBeOn(call, deleteSwitch), conduct, surroundings),
  };
}

const CLIENT: CommandSpec = { ...OPEN_CLIENT, when: DRY_RUN };

export const OBJECT_STORES: readonly ProgramSpec[] = [
  {
    name: 'gsutil',
    options: '-m, -q, -o=, -h=, -u=, -i=, -r -R --recursive',
    ...CLIENT,
    ...group({
      'cp|mv': { options: '-a=, -z=, -s=, -j=, -L=edit', ...COPY },
      'rm|del|delete|remove': REMOVE,
      rb: doing('cloud:delete'),
      rsync: { options: '-d, -n --dry-run, -x=, -y=, -a=, -j=', ...syncing('-d') },
    }),
  },
  {
    name: 'azcopy',
    options: '-h --help, --recursive, --dry-run, --delete-destination=, --include-pattern=, --exclude-pattern=',
    ...CLIENT,
    ...group({ 'copy|cp': COPY, 'remove|rm': REMOVE, sync: syncing('--delete-destination') }),
  },
  {
    name: 's3cmd|s5cmd',
    options: `-h --help, -r --recursive, -n --dry-run, -f --force, --delete --delete-removed, -c --config=, --exclude=,
      --include=, --host=, --region=, --endpoint-url=, --profile=`,
    ...CLIENT,
    ...group({
      'put|get|cp|mv': COPY,
      'del|rm': REMOVE,
      rb: doing('storage:delete'),
      sync: syncing('--delete-removed'),
    }),
  },
  {
    name: 'mc|mcli',
    options: `-h --help, -r --recursive, --fake --dry-run, --force, --remove, -C --config-dir=, --older-than=,
      --exclude=`,
    ...CLIENT,
    ...group({
      rm: REMOVE,
      rb: doing('storage:delete'),
      mirror: { when: { '--remove': { effects: ['storage:delete'] } } },
      // Its remote paths look like relative ones, so any source may be a local file on its way out.
      'cp|mv|put|pipe': { operands: 'read... text', effects: ['network:send'] },
    }),
  },
  {
    name: 'rclone',
    options: `-h --help, -n --dry-run, --config=, -f --filter=, --include=, --exclude=, --filter-from=read,
      --exclude-from=read, --include-from=read, --files-from=read, --min-age=, --max-age=, --min-size=, --max-size=,
      --max-depth=, --transfers=, --checkers=, --bwlimit=, --log-level=, --log-file=edit, --stats=, --retries=,
      --backup-dir=, --password-command=`,
    syntax: { noAbbreviations: true },
    ...CLIENT,
    ...group({
      'copy|copyto|move|moveto': { refine: copyTrees },
      'sync|bisync': {
        refine: (call, conduct, surroundings): void => syncObjects(call.operands, true, conduct, surroundings),
      },
      rcat: doing('network:send'),
      serve: doing('network:listen'),
      'purge|delete': {
        effects: ['storage:delete'],
        refine({ operands: [path] }, conduct): void {
          if (path !== undefined && !isRemotePath(path)) conduct.uses('delete', path, { recursive: true });
        },
      },
    }),
  },
];
