import type { Invocation } from '../../../analysis/types.ts';
import { byEffect } from '../by-effect.ts';
import type { Guard, Match, Scene } from '../guard.ts';
import { when } from '../match.ts';
import { targetOf } from '../places.ts';

/** A database file in a temp or build directory is there to be thrown away. */
function wipesDatabase(invocation: Invocation, scene: Scene): Match {
  if (!invocation.effects.includes('database:wipe')) return 'no';
  const file = invocation.files.find(({ access, redirect }) => access === 'edit' && !redirect);
  const embedded = file !== undefined && !invocation.effects.includes('network');
  return when(!embedded || targetOf(file, invocation, scene).isScratch() !== 'yes');
}

export const STORED_DATA_GUARDS: readonly Guard[] = [
  {
    id: 'storage-backup-destroy',
    level: 'deny',
    reason: 'deletes a whole backup repository, or every backup in it',
    instead: 'remove single archives by name, or apply a retention policy',
    stops: [
      'borg delete /mnt/backups/repo',
      'borg -r /mnt/backups/repo repo-delete',
      'restic forget --tag nightly --unsafe-allow-remove-all',
      'velero backup delete --all --confirm',
    ],
    spares: [
      'borg delete --cache-only /mnt/backups/repo',
      'borg delete --dry-run /mnt/backups/repo',
      'restic snapshots',
    ],
    ...byEffect('backup:destroy', 'borg'),
  },
  {
    id: 'storage-recursive-delete',
    level: 'ask',
    reason: 'deletes remote files in bulk',
    instead: 'run it as a dry run first, or sync without deleting',
    stops: [
      'aws s3 rm s3://assets --recursive',
      'aws s3 sync build s3://site --delete',
      'gsutil -m rm -r gs://assets',
      'rclone purge remote:photos',
      'rsync -a --delete build/ deploy@web:/srv/site/',
    ],
    spares: [
      'aws s3 rm s3://assets --recursive --dryrun',
      'aws s3 sync build s3://site',
      'rclone copy build remote:site',
      'rsync -an --delete build/ deploy@web:/srv/site/',
    ],
    ...byEffect('storage:delete', 'rclone'),
  },
  {
    id: 'storage-snapshot-delete',
    level: 'ask',
    reason: 'deletes snapshots, archives or disks that a recovery would need',
    instead: 'list them, and let the user choose which can go',
    stops: [
      'zfs destroy tank/home@monday',
      'restic forget --keep-last 3 --prune',
      'borg delete /mnt/backups/repo::monday',
      'aws ec2 delete-snapshot --snapshot-id snap-0abc',
      'gcloud compute disks delete data',
    ],
    spares: ['zfs snapshot tank/home@monday', 'restic forget --keep-last 3 --dry-run', 'aws ec2 describe-snapshots'],
    ...byEffect('snapshot:delete'),
  },
  {
    id: 'storage-database-wipe',
    level: 'ask',
    reason: 'drops or empties a database or its tables',
    instead: 'write a migration that keeps the data, or have the user confirm that this database is disposable',
    stops: [
      'dropdb shop',
      'psql -d shop -c "DROP TABLE orders"',
      'mysql shop -e "DELETE FROM orders"',
      'redis-cli -n 2 flushdb',
      'prisma migrate reset --force',
      'rails db:drop',
      'alembic downgrade base',
    ],
    spares: [
      'psql -d shop -c "DELETE FROM orders WHERE id = 7"',
      `psql -c "SELECT * FROM audit WHERE query = 'DROP TABLE orders'"`,
      'sqlite3 /tmp/scratch.db "DROP TABLE results"',
      'prisma migrate deploy',
      'RAILS_ENV=test rails db:reset',
    ],
    effects: ['database:wipe'],
    test: wipesDatabase,
  },
];
