import type { Call } from '../../../call.ts';
import type { Conduct } from '../../../conduct.ts';
import type { ProgramSpec } from '../../../spec.ts';
import { isKnown, type Word } from '../../../word.ts';
import { DRY_RUN } from '../../shared/traits.ts';
import { applyPathRules, GROUPS_THEN_VERB, mayBeOn, type PathRule } from '../command-paths.ts';
import { readAfter } from '../network/urls.ts';
import { copyObjects, deletesManyObjects, syncObjects } from './objects.ts';

const AWS_RULES: readonly PathRule[] = [
  [/^secretsmanager (batch-)?get-secret-value$/, 'secrets:read'],
  [/^ssm get-parameter(s|s-by-path|-history)?$/, 'secrets:read', (call): boolean => call.has('--with-decryption')],
  [/^secretsmanager delete-secret$/, 'secrets:destroy', (call): boolean => call.has('--force-delete-without-recovery')],
  [/^ssm delete-parameters?$/, 'secrets:destroy'],
  [/^(secretsmanager delete-secret|kms schedule-key-deletion)$/, 'secrets:delete'],
  [/^s3 rm$/, 'storage:delete', (call): boolean => call.has('--recursive')],
  [/^s3 rb$/, 'storage:delete', (call): boolean => call.has('--force')],
  [/^s3api delete-objects$/, 'storage:delete'],
  [/^backup delete-backup-vault$/, 'backup:destroy'],
  [/ delete-(.*snapshot|volume|backup|recovery-point|archive)$/, 'snapshot:delete'],
  [/ delete-(object|item|message|message-batch|tags|.*-tagging)$/, undefined],
  [/ (batch-)?(delete|terminate|purge)(-|$)|^s3 rb$|^organizations close-account$/, 'cloud:delete'],
];

const AWS_SWITCHES = `--dryrun --dry-run, --recursive, --delete, --force, --force-delete-without-recovery,
  --with-decryption`;

const AWS: ProgramSpec = {
  name: 'aws|aws2',
  options: `${AWS_SWITCHES}, --profile=, --region=, --output=, --endpoint-url=, --query=, --color=, --ca-bundle=,
    --cli-read-timeout=, --cli-connect-timeout=, --cli-binary-format=, --generate-cli-skeleton, --exclude=, --include=,
    --acl=, --storage-class=, --sse=, --cache-control=, --content-type=, --content-encoding=, --metadata=,
    --metadata-directive=, --body=read`,
  effects: ['network'],
  scope: 'open',
  // Options that decide the harm, listed where their abbreviations are looked up.
  subcommands: { '*': { subcommands: { '*': { options: AWS_SWITCHES } } } },
  when: { '--dry-run|--generate-cli-skeleton': { inert: true }, '--body': { effects: ['network:send'] } },
  refine(call, conduct, surroundings): void {
    conduct.inert ||= [...call.subcommands, ...call.operands].at(-1) === 'help' && call.operands.length <= 1;
    applyPathRules(AWS_RULES, call, conduct);
    const [service, command] = call.subcommands;
    if (service === 's3' && command === 'sync') syncObjects(call.operands, call.has('--delete'), conduct, surroundings);
    if (service === 's3' && (command === 'cp' || command === 'mv')) copyObjects(call, conduct, surroundings);
    for (const word of call.argv) readAfter(/^fileb?:\/\//, word, conduct);
  },
};

const GCLOUD_RULES: readonly PathRule[] = [
  [/\bsecrets versions access$/, 'secrets:read'],
  [/\bsecrets delete$/, 'secrets:destroy'],
  [/\b(secrets|keys) versions destroy$/, 'secrets:delete'],
  [/\bstorage rm$/, 'storage:delete', deletesManyObjects],
  [
    /\b(snapshots|disks|backups|images) delete$/,
    'snapshot:delete',
    (call): boolean => !call.subcommands.includes('container'),
  ],
  [/^config /, undefined],
  [/ delete$/, 'cloud:delete'],
];

const GCLOUD: ProgramSpec = {
  name: 'gcloud',
  options: `-h --help, -q --quiet, --project=, --account=, --configuration=, --billing-project=, --format=,
    --verbosity=, --impersonate-service-account=, --zone=, --region=, --command=, -r -R --recursive, --dry-run,
    -x --exclude=, --delete-unmatched-destination-objects`,
  syntax: { noAbbreviations: true },
  effects: ['network'],
  scope: 'open',
  subcommands: { '*': GROUPS_THEN_VERB },
  when: DRY_RUN,
  refine(call, conduct, surroundings): void {
    conduct.inert ||= call.subcommands[0] === 'help';
    applyPathRules(GCLOUD_RULES, call, conduct);
    const verb = call.subcommands.at(-1);
    if (verb === 'rsync')
      syncObjects(call.operands, call.has('--delete-unmatched-destination-objects'), conduct, surroundings);
    if (verb === 'cp' || verb === 'mv' || verb === 'scp') copyObjects(call, conduct, surroundings);
    if (verb === 'ssh') runRemotely(call.value('--command'), conduct);
  },
};

const AZURE_RULES: readonly PathRule[] = [
  [/^keyvault secret (show|download)$/, 'secrets:read', asksForValue],
  [/^keyvault (\S+ )?purge$/, 'secrets:destroy'],
  [/^keyvault ((secret|key|certificate) )?delete$/, 'secrets:delete'],
  [/^storage (\S+ delete-batch|(container|account|share|fs|fs directory) delete)$/, 'storage:delete'],
  [/^storage remove$/, 'storage:delete', (call): boolean => mayBeOn(call, '--recursive')],
  [/^storage blob sync$/, 'storage:delete', (call): boolean => call.value('--delete-destination') !== 'false'],
  [/^(snapshot|disk|restore-point|backup \S+) delete$/, 'snapshot:delete'],
  [/^(storage (blob|file|message|entity)|tag|config) /, undefined],
  [/ (delete|purge)$/, 'cloud:delete'],
];

const AZURE: ProgramSpec = {
  name: 'az',
  options: `-h --help, -o --output=, --query=, --subscription=, -g --resource-group=, -n --name=, -y --yes,
    --recursive, --delete-destination=, --dry-run --dryrun, -f --file=, -s --source=, --scripts=`,
  effects: ['network'],
  scope: 'open',
  subcommands: { '*': GROUPS_THEN_VERB },
  when: { '--dryrun': { inert: true } },
  refine(call, conduct): void {
    applyPathRules(AZURE_RULES, call, conduct);
    runRemotely(call.value('--scripts'), conduct);
    const uploaded = call.value('--file') ?? call.value('--source');
    if (uploaded === undefined || !call.subcommands.some((name) => name.startsWith('upload'))) return;
    conduct.effects.add('network:send');
    conduct.uses('read', uploaded, { recursive: true });
  },
};

/** A query such as `--query id` picks metadata and leaves the value out. */
function asksForValue(call: Call): boolean {
  const query = call.value('--query');
  return !isKnown(query) || /value|[@*]/.test(query);
}

function runRemotely(code: Word | undefined, conduct: Conduct): void {
  if (code !== undefined) conduct.runsShell(code, { remote: true });
}

export const CLOUD_PROVIDERS: readonly ProgramSpec[] = [AWS, GCLOUD, AZURE];
