import type { CommandSpec, ProgramSpec } from '../../../spec.ts';
import { isKnown, showWord } from '../../../word.ts';
import { DRY_RUN, doing, group, OPEN_CLIENT } from '../../shared/traits.ts';
import { mayBeOn } from '../command-paths.ts';

const THIN_OUT = doing('snapshot:delete');

/** They start ssh, rclone and password commands. */
const BACKUP_TOOL: CommandSpec = { ...OPEN_CLIENT, when: DRY_RUN };

const BORG: ProgramSpec = {
  name: 'borg|borg2',
  options: `-h --help, -n --dry-run, -r --repo=, --remote-path=, --rsh=, --lock-wait=, --umask=, --cache-only,
    -P --prefix=, -a --match-archives --glob-archives=, --first=, --last=, --sort-by=, -c --checkpoint-interval=`,
  ...BACKUP_TOOL,
  ...group({
    prune: THIN_OUT,
    'repo-delete|rdelete': {
      refine(call, conduct): void {
        if (!call.has('--cache-only')) conduct.effects.add('backup:destroy');
      },
    },
    delete: {
      // Given a repository and no archive, Borg 1 deletes the repository. `--repo` is Borg 2, where it never does.
      refine(call, conduct): void {
        if (call.has('--cache-only')) return;
        const [location = '', ...archives] = call.operands;
        const picksArchives =
          archives.length > 0 ||
          !isKnown(location) ||
          /::./.test(location) ||
          call.has('--repo', '--prefix', '--glob-archives', '--first', '--last');
        const picksAll =
          /^(sh:)?\*$/.test(showWord(call.value('--glob-archives') ?? '')) && !call.has('--first', '--last');
        conduct.effects.add(picksArchives && !picksAll ? 'snapshot:delete' : 'backup:destroy');
      },
    },
  }),
};

const RESTIC: ProgramSpec = {
  name: 'restic|rustic',
  options: `-h --help, -n --dry-run, -r --repo=, --repository-file=, -p --password-file=, --password-command=,
    -o --option=, --cache-dir=, --cacert=, --limit-upload=, --limit-download=, --tag=, -H --host=, --path=,
    --unsafe-allow-remove-all`,
  syntax: { noAbbreviations: true },
  ...BACKUP_TOOL,
  ...group({
    forget: {
      refine(call, conduct): void {
        conduct.effects.add(mayBeOn(call, '--unsafe-allow-remove-all') ? 'backup:destroy' : 'snapshot:delete');
      },
    },
  }),
};

const DELETE_VELERO_BACKUPS: CommandSpec = {
  refine(call, conduct): void {
    conduct.effects.add(mayBeOn(call, '--all') ? 'backup:destroy' : 'snapshot:delete');
  },
};

export const BACKUP_TOOLS: readonly ProgramSpec[] = [
  BORG,
  RESTIC,
  {
    name: 'velero',
    options: '-h --help, -n --namespace=, --kubeconfig=, --kubecontext=, -l --selector=, --all, --dry-run',
    syntax: { noAbbreviations: true },
    ...BACKUP_TOOL,
    ...group({
      'backup|backups': group({ delete: DELETE_VELERO_BACKUPS }),
      delete: group({ 'backup|backups': DELETE_VELERO_BACKUPS }),
    }),
  },
  {
    name: 'duplicity',
    options: '-h --help, --dry-run, --force',
    ...BACKUP_TOOL,
    // Without `--force` these only list what they would remove.
    ...group({
      'remove-older-than|remove-all-but-n-full|remove-all-inc-of-but-n-full': { when: { '--force': THIN_OUT } },
    }),
  },
  {
    name: 'kopia',
    options: '-n --dry-run',
    ...BACKUP_TOOL,
    ...group({ 'snapshot|snap': group({ 'delete|rm': THIN_OUT }) }),
  },
  { name: 'snapper', options: '-h --help, -c --config=', scope: 'open', ...group({ 'delete|remove|rm': THIN_OUT }) },
  { name: 'timeshift', options: '--delete, --delete-all', scope: 'open', when: { '--delete|--delete-all': THIN_OUT } },
];
