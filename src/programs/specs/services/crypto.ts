import type { CommandSpec, ProgramSpec } from '../../spec.ts';
import { isKnown } from '../../word.ts';

const CIPHER: CommandSpec = {
  options: '-d, -e, -a -base64, -A, -k=, -K=, -iv=, -S=, -md=, -iter=, -kfile=',
  when: { '-d': { effects: ['decode'] } },
};

const DIGEST: CommandSpec = { options: '-sign=, -verify=, -signature=, -hmac=', operands: 'list...' };

// Keys given by `-key` and `-inkey` are used, not shown.
const OPENSSL: ProgramSpec = {
  name: 'openssl',
  options: `-help --help, -in=read, -out=write, -keyout=write, -key=, -inkey=, -cert=, -CA=, -CAkey=, -CAfile=,
    -config=, -pass=, -passin=, -passout=, -subj=, -days=, -newkey=, -inform=, -outform=, -decrypt, -engine=,
    -provider=`,
  syntax: { singleDash: true },
  when: { '-decrypt': { effects: ['decode'] } },
  subcommands: {
    s_client: { options: '-connect=, -servername=, -starttls=', effects: ['network', 'network:send'] },
    s_server: { options: '-accept=, -port=', effects: ['network', 'network:send', 'network:listen'] },
    's_time|ocsp': { effects: ['network'] },
    dgst: DIGEST,
    '*': CIPHER,
  },
  refine(call, conduct): void {
    // These print what is public about a key, or nothing.
    const key = call.value('-in');
    if (!call.has('-pubout') && !(call.has('-noout') && !call.has('-text')) && call.subcommands[0] !== 'x509') return;
    conduct.files = conduct.files.map((use) => (use.path === key ? { ...use, access: 'list' } : use));
  },
};

const GPG: ProgramSpec = {
  name: 'gpg|gpg2',
  options: `-h --help, -d --decrypt, -e --encrypt, -c --symmetric, -s --sign, -b --detach-sign,
    --clearsign --clear-sign, --verify, --dearmor, --enarmor, --import, --export, --export-secret-keys,
    --export-secret-subkeys, -k --list-keys, -K --list-secret-keys, --delete-keys, --delete-secret-keys,
    --delete-secret-and-public-keys, --recv-keys --receive-keys, --send-keys, --search-keys, --refresh-keys,
    --fetch-keys, --locate-keys, -a --armor, -q --quiet, -n --dry-run, --batch, --yes, -o --output=write,
    -r --recipient=, -u --local-user=, --default-key=, --homedir=, --keyring=, --keyserver=, --passphrase=,
    --passphrase-file=, --passphrase-fd=, --pinentry-mode=, --status-fd=, --trust-model=, --cipher-algo=,
    --digest-algo=, --keyid-format=, -z=, --agent-program=program, --dirmngr-program=program, --photo-viewer=shell`,
  // The agent it starts goes on to start a pinentry of the user's choosing.
  scope: 'open',
  when: {
    '--decrypt|--dearmor': { operands: 'read...', effects: ['decode'] },
    '--encrypt|--symmetric|--sign|--detach-sign|--clear-sign|--verify|--enarmor|--import': { operands: 'read...' },
    '--receive-keys|--send-keys|--search-keys|--refresh-keys|--fetch-keys|--locate-keys': { effects: ['network'] },
    '--export-secret-keys|--export-secret-subkeys': { effects: ['secrets:read'] },
    '--delete-secret-keys|--delete-secret-and-public-keys': { effects: ['secrets:delete'] },
    '--dry-run': { inert: true },
  },
  refine(call, conduct): void {
    const [file] = call.operands;
    if (!isKnown(file) || call.has('--output') || !call.has('--encrypt', '--symmetric')) return;
    conduct.uses('write', `${file}.${call.has('--armor') ? 'asc' : 'gpg'}`);
  },
};

const AGE: ProgramSpec = {
  name: 'age|rage',
  options: `-h --help, -d --decrypt, -e --encrypt, -a --armor, -p --passphrase, -o --output=write, -r --recipient=,
    -R --recipients-file=, -i --identity=, -j=`,
  syntax: { singleDash: true },
  operands: 'read',
  helpers: ['age-plugin-*', 'pinentry*'],
  when: { '--decrypt': { effects: ['decode'] } },
};

export const CRYPTO_TOOLS: readonly ProgramSpec[] = [OPENSSL, GPG, AGE];
