import type { Call } from '../../call.ts';
import type { Conduct } from '../../conduct.ts';
import type { CommandSpec, ProgramSpec } from '../../spec.ts';
import { leadingText } from '../../word.ts';
import { doing, group, OPEN_CLIENT, runsOperands } from '../shared/traits.ts';

const READ = doing('secrets:read');
const DELETE = doing('secrets:delete');
const DESTROY = doing('secrets:destroy');

/** Secrets go into a command's environment and are not printed. */
const RUN_WITH_SECRETS: CommandSpec = {
  options: '--command=shell',
  refine: runsOperands,
};

const MANAGER: CommandSpec = { ...OPEN_CLIENT, syntax: { noAbbreviations: true } };

const VAULT: ProgramSpec = {
  name: 'vault|bao',
  options: `-h --help, --address=, --ns --namespace=, --mount=, --format=, --field=, --versions=, --output-curl-string,
    --output-policy`,
  ...MANAGER,
  syntax: { singleDash: true },
  when: { '--output-curl-string|--output-policy': { inert: true } },
  ...group({
    kv: group({ get: READ, delete: DELETE, destroy: DESTROY, metadata: group({ delete: DESTROY }) }),
    secrets: group({ disable: DESTROY }),
    read: {
      refine({ operands: [path = ''] }, conduct): void {
        if (!/^\/?(sys|auth)\/|\/metadata\//.test(leadingText(path))) conduct.effects.add('secrets:read');
      },
    },
    delete: {
      refine({ operands: [path = ''] }, conduct): void {
        const permanent = /^\/?sys\/mounts\/|\/metadata\//.test(leadingText(path));
        conduct.effects.add(permanent ? 'secrets:destroy' : 'secrets:delete');
      },
    },
  }),
};

/** A bare `secrets` prints every value. */
function listSecrets(call: Call, conduct: Conduct): void {
  if (call.subcommands.length === 1 && !call.has('--only-names')) conduct.effects.add('secrets:read');
}

const DOPPLER: ProgramSpec = {
  name: 'doppler',
  options: '-h --help, -p --project=, -c --config=, -t --token=, --scope=, --format=, --only-names',
  ...MANAGER,
  ...group({
    run: RUN_WITH_SECRETS,
    secrets: { ...group({ get: READ, download: READ, substitute: READ, delete: DELETE }), refine: listSecrets },
    configs: group({ delete: DESTROY }),
    environments: group({ delete: DESTROY }),
    projects: group({ delete: DESTROY }),
  }),
};

const INFISICAL: ProgramSpec = {
  name: 'infisical',
  options: '-h --help, -e --env=, --path=, --projectId=, --token=, --domain=, -f --format=',
  ...MANAGER,
  ...group({
    run: RUN_WITH_SECRETS,
    export: READ,
    secrets: { ...group({ get: READ, delete: DELETE, folders: group({ delete: DELETE }) }), refine: listSecrets },
  }),
};

const ONE_PASSWORD: ProgramSpec = {
  name: 'op',
  options: '-h --help, --account=, --session=, --vault=, --format=, --env-file=, --field --fields=, --reveal, --otp',
  ...MANAGER,
  ...group({
    run: RUN_WITH_SECRETS,
    read: READ,
    inject: { options: '-i --in-file=read, -o --out-file=write', refine: printUnlessSaved },
    item: group({
      // The plain listing conceals passwords.
      get: { when: { '--reveal|--fields|--otp|--format': READ } },
      'delete|remove|rm': DELETE,
    }),
    document: group({ get: READ, 'delete|remove|rm': DELETE }),
    vault: group({ 'delete|remove|rm': DELETE }),
  }),
};

function printUnlessSaved(call: Call, conduct: Conduct): void {
  if (!call.has('--out-file', '--output', '--in-place')) conduct.effects.add('secrets:read');
}

const PASS: ProgramSpec = {
  name: 'pass|gopass',
  options: '-h --help, -c --clip[=], -r --recursive, -f --force',
  scope: 'open',
  subcommands: {
    'show|cat|grep|otp': READ,
    'rm|remove|delete': DELETE,
    'ls|list|find|search|init|insert|add|edit|generate|mv|rename|cp|copy|git|help|version|sync': {},
  },
  refine(call, conduct): void {
    // `pass NAME` is short for `pass show NAME`.
    if (call.subcommands.length === 0 && call.operands.length > 0) conduct.effects.add('secrets:read');
  },
};

const SOPS: ProgramSpec = {
  name: 'sops',
  options: `-h --help, -d --decrypt, -i --in-place, --output=write, --config=, --extract=, --input-type=,
    --output-type=`,
  syntax: { noAbbreviations: true },
  scope: 'open',
  subcommands: { decrypt: {}, 'exec-env': { operands: 'text shell' } },
  refine(call, conduct): void {
    if (!call.has('--decrypt') && call.subcommands[0] !== 'decrypt') return;
    conduct.effects.add('decode');
    printUnlessSaved(call, conduct);
  },
};

export const SECRET_STORES: readonly ProgramSpec[] = [
  VAULT,
  DOPPLER,
  INFISICAL,
  ONE_PASSWORD,
  PASS,
  SOPS,
  {
    name: 'bw',
    options: '-h --help, --session=, -p --permanent',
    ...MANAGER,
    ...group({
      get: { subcommands: { 'item|password|totp|notes|attachment': READ } },
      list: group({ items: READ }),
      export: READ,
      delete: { ...DELETE, when: { '--permanent': DESTROY } },
    }),
  },
  {
    name: 'bws',
    options: '-h --help',
    ...MANAGER,
    ...group({ secret: group({ get: READ, list: READ, delete: DELETE }) }),
  },
  { name: 'lpass', ...MANAGER, ...group({ show: READ, export: READ, rm: DELETE }) },
  {
    name: 'chamber',
    options: '-h --help',
    ...MANAGER,
    ...group({ read: READ, export: READ, env: READ, delete: DESTROY }),
  },
  { name: 'secret-tool', scope: 'open', ...group({ lookup: READ, search: READ, clear: DELETE }) },
  { name: 'ansible-vault', options: '-h --help', scope: 'open', ...group({ view: READ }) },
];
