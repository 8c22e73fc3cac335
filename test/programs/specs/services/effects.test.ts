import { describe, expect, it } from 'vitest';
import { concat, unknownWord } from '../../../../src/programs/word.ts';
import { interpretArgv } from '../../../support/interpret.ts';

const harmsOf = (command: string) =>
  interpretArgv(command).effects.filter((effect) => !effect.startsWith('network') && effect !== 'decode');

const lines = (text: string) => text.trim().split(/\n\s*/);

/** Commands by the one harm that each does. */
const HARMFUL = {
  'secrets:read': `
    vault read -field=password secret/db
    vault kv get -namespace team secret/db
    aws ssm get-parameters-by-path --path /prod --with-decryption
    aws secretsmanager --region eu-west-1 batch-get-secret-value
    gcloud --project shop beta secrets versions access 1 --secret db
    az keyvault secret show --vault-name v -n db --query value
    doppler -p shop secrets
    doppler secrets download --no-file
    infisical export --env prod
    op item get Database --fields password
    bw get password shop
    pass web/shop
    sops -d secrets.yaml
    gpg -a --export-secret-keys
    kubectl -n prod get secret/db -ojsonpath={.data.password}`,
  'secrets:delete': `
    vault delete secret/db
    aws secretsmanager delete-secret --secret-id db --recovery-window-in-days 7
    gcloud secrets versions destroy 2 --secret db
    az keyvault delete -n v
    doppler secrets delete KEY
    infisical secrets folders delete --name old
    op vault rm Shared
    pass rm -r web
    fly secrets unset KEY`,
  'secrets:destroy': `
    vault kv metadata delete -mount=secret db
    vault delete secret/metadata/db
    aws secretsmanager delete-secret --force-delete --secret-id db
    aws ssm delete-parameters --names a b
    az keyvault key purge --vault-name v -n k
    doppler projects delete shop`,
  'volume:destroy': `
    vgremove -ff vg0
    lvm lvremove -y /dev/vg0/data
    zpool destroy -f tank
    zfs destroy -rf tank/data`,
  'snapshot:delete': `
    zfs destroy -r tank@old
    zfs rollback -r tank@old
    btrfs sub del /snapshots/1
    borg prune --keep-daily 7 repo
    borg delete repo monday
    borg delete -a old-* repo
    restic -r repo forget 4bba301e
    velero backup delete nightly
    duplicity remove-older-than 1M --force file:///backups
    aws rds delete-db-cluster-snapshot --db-cluster-snapshot-identifier s
    aws ec2 delete-volume --volume-id v
    az snapshot delete -g g -n s
    fly volumes destroy vol_1`,
  'backup:destroy': `
    borg delete --force ssh://host/repo
    borg delete ::
    borg delete -a * repo
    velero -n velero delete backups --all`,
  'storage:delete': `
    aws s3 rm --exclude *.md --recursive s3://b
    aws s3 rb s3://b --force
    gcloud storage rm gs://b/**
    gcloud storage rsync a gs://b --delete-unmatched-destination-objects
    gsutil -m rsync -rd a gs://b
    az storage blob delete-batch -s site
    az storage container delete -n site
    azcopy rm https://a.example/c --recursive=true
    azcopy sync a https://a.example/c --delete-destination=true
    rclone --config c sync a remote:b
    s3cmd del -r s3://b/
    mc mirror --remove a store/b
    rsync -a --delete-after a/ host:b`,
  'database:wipe': `
    dropdb -h db --if-exists shop
    mysqladmin -uroot -p drop shop
    pg_restore -c -d shop dump
    mongosh shop --eval db.dropDatabase()
    mongorestore --drop dump
    redis-cli -h cache FLUSHALL ASYNC
    prisma db push --force-reset
    drizzle-kit push --force
    rake db:create db:schema:load
    rails db:migrate VERSION=0
    manage.py migrate shop zero
    django-admin flush --noinput
    artisan migrate:fresh --seed
    sequelize db:migrate:undo:all
    knex migrate:rollback --all
    typeorm -d source.ts schema:drop
    flyway -url=jdbc:h2:x clean
    liquibase dropAll
    mix ecto.reset
    dotnet-ef database update 0
    console doctrine:database:drop --force
    supabase db reset --linked
    heroku pg:reset DATABASE -a shop`,
  'container:delete-volumes': `
    docker --context prod compose -f a.yml -p shop down --remove-orphans -v
    podman-compose down -vt 5`,
  'cluster:delete': `
    kubectl delete --wait=false Namespaces a b
    kubectl delete pod/a pv/b
    kubectl delete svc,pvc data
    kubectl delete clusterroles.rbac.authorization.k8s.io admin
    kubectl delete pods -l app=web
    kubectl delete ns a --dry-run=none
    flux -n system uninstall`,
  'infra:destroy': `
    terraform apply -auto-approve --destroy=true
    terragrunt run --all -- destroy
    pulumi -C infra -s prod down
    serverless remove --stage prod`,
  'cloud:delete': `
    terraform destroy -target aws_instance.web
    aws cloudformation delete-stack --stack-name shop
    gcloud run services delete shop
    gcloud projects delete shop
    az sql db delete -n shop
    heroku apps:destroy shop
    wrangler d1 delete shop
    doctl compute droplet delete 1`,
  'system:power': `
    shutdown -r +5
    halt -p
    telinit 6
    systemctl -i hibernate
    launchctl reboot`,
  'system:startup': `
    systemctl set-default multi-user.target
    systemctl --now enable web
    crontab jobs.txt
    crontab -u root -e`,
  'service:stop': `
    systemctl -s KILL kill web
    podman container kill -a
    launchctl bootout gui/501/web`,
};

const QUIET = `
  vault status
  vault read sys/health
  vault kv destroy -output-curl-string -versions=1 a
  az keyvault secret show -n db --query id
  gcloud secrets describe delete
  gcloud help secrets delete
  gcloud config configurations delete old
  doppler secrets set KEY=1
  op item get Database
  pass ls
  sops -d --output plain.yaml secrets.yaml
  kubectl get secret db -o name
  kubectl delete -f namespace.yaml
  kubectl delete pod namespace
  kubectl delete pods web --all=false
  helm uninstall shop --dry-run
  aws s3 rm help
  aws sqs delete-message --queue-url q
  aws ec2 delete-snapshot --dry-run
  gsutil rsync -dn a gs://b
  azcopy sync a https://a.example/c --delete-destination=false
  rclone sync -n a remote:b
  rclone purge remote:a --dry-run=true
  rsync -an --no-perms --no-D --delete a/ host:b
  rclone deletefile remote:a
  terraform apply -destroy=false
  terraform workspace select destroy
  docker run -v data:/data image
  docker compose --dry-run down -v
  docker compose logs -f down
  redis-cli get flushall
  rails db:migrate
  rake -T db:drop
  artisan migrate:fresh --help
  alembic downgrade base --sql
  manage.py sqlflush
  systemctl status reboot.target
  systemctl reboot --when=cancel
  shutdown -k now
  reboot -w
  lvremove -t vg0/data`;

describe.each(Object.entries(HARMFUL))('%s', (effect, commands) => {
  it.each(lines(commands))('%s', (command) => expect(harmsOf(command)).toEqual([effect]));
});

it.each(lines(QUIET))('finds no harm in %s', (command) => expect(harmsOf(command)).toEqual([]));

it.each([
  ['rclone purge remote:a --dry-run=false', 'storage:delete'],
  ['rclone purge remote:a -n=false', 'storage:delete'],
  ['rclone purge remote:a --help=false', 'storage:delete'],
  ['rsync -an --no-dry-run --delete a/ host:b', 'storage:delete'],
  ['rsync -an --no-n --delete a/ host:b', 'storage:delete'],
  ['aws ec2 delete-volume --dry-run --no-dry-run', 'snapshot:delete'],
  ['docker compose --dry-run --dry-run=0 down -v', 'container:delete-volumes'],
  ['pulumi destroy --preview-only=false', 'infra:destroy'],
])('%s is no dry run', (command, harm) => expect(harmsOf(command)).toEqual([harm]));

it("knows that rsync's --no-d is not short for --no-dry-run", () => {
  expect(harmsOf('rsync -an --no-d --delete a/ host:b')).toEqual([]);
});

it('is not sure of a dry run whose value is not known', () => {
  const { effects } = interpretArgv(['kubectl', 'delete', 'ns', 'a', concat('--dry-run=', unknownWord('variable'))]);
  expect(effects).toContain('cluster:delete');
});

it('takes --dry-run at its word only where systemctl does', () => {
  expect(harmsOf('systemctl --dry-run stop web')).toEqual(['service:stop']);
});

it("reads Terraform's arguments from its environment too", () => {
  const { effects } = interpretArgv('terraform apply', { exported: { TF_CLI_ARGS_apply: '-destroy' } });
  expect(effects).toContain('infra:destroy');
});
