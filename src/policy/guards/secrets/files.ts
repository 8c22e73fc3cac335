import type { FileTouch, Invocation } from '../../../analysis/types.ts';
import { baseName } from '../../../programs/paths.ts';
import { isKnown, nameSoughtFor, showWord } from '../../../programs/word.ts';
import type { Match, Scene } from '../guard.ts';
import { anyOf, both, either, when } from '../match.ts';
import { inHomes, listOf } from '../names.ts';
import { oncePer } from '../once-per.ts';
import { targetOf } from '../places.ts';
import type { Target } from '../target.ts';

const anywhere = (names: string): string[] => listOf(names).map((name) => `**/${name}`);

const ENV_FILES = anywhere(`
  .env .env.* .envrc .dev.vars .npmrc .pypirc .netrc .pgpass .git-credentials credentials.json
  terraform.tfvars secrets.env
`);

const KEY_DIRECTORIES = inHomes('.ssh .gnupg .aws .azure .kube .config/gcloud .password-store');
const KEY_STORES = [...KEY_DIRECTORIES, '/etc/shadow'];

const IN_HOME = `
  .ssh/* .gnupg/private-keys-v1.d .gnupg/secring.gpg .password-store .local/share/keyrings Library/Keychains
  .aws/credentials .aws/sso/cache .aws/cli/cache .azure/*oken* .kube/config .docker/config.json
  .config/gcloud/*credentials* .config/gcloud/access_tokens.db .config/containers/auth.json
  .config/gh/hosts.yml .config/glab-cli/config.yml .config/git/credentials .git-credentials .netrc
  .cargo/credentials* .gem/credentials .terraform.d/credentials.tfrc.json .vault-token
  .claude/.credentials.json .codex/auth.json .gemini/oauth_creds.json
`;

/** Relative to a home. */
export const HOME_CREDENTIALS = listOf(IN_HOME);

const CREDENTIALS = [
  ...inHomes(IN_HOME),
  ...listOf('/etc/shadow /etc/shadow- /etc/gshadow /etc/ssh/ssh_host_*_key /etc/ssl/private/*'),
];

const KEY_NAMES = anywhere('id_rsa id_dsa id_ecdsa id_ed25519');

/** Names that private keys often have, and other files too. */
const LIKELY_KEYS = anywhere('*.key *key.pem priv*.pem *.p12 *.pfx');

const TEMPLATE = /[.-](example|sample|template|tmpl|tpl|dist|defaults?|schema)(\.|$)|\.(md|[cm]?[jt]s)$/;
export const NPM_TOKEN = /_(auth|password)\w*\s*=\s*[^$\s]/i;
export const PUBLIC_SSH_FILE =
  /\.pub$|\/\.ssh\/(config[^/]*|known_hosts[^/]*|authorized_keys2?|allowed_signers|rc)(\/|$)/;
const FIXTURES = anywhere('fixtures __fixtures__ testdata test-data node_modules');

export function isSecret(touch: FileTouch, invocation: Invocation, scene: Scene): Match {
  return anyOf([isEnvFile, isCredential, isLikelyKey], (test) => test(touch, invocation, scene));
}

/** A file of settings that holds secrets by convention, such as `.env`. */
export function isEnvFile(touch: FileTouch, invocation: Invocation, scene: Scene): Match {
  if (isSought(touch, /^\*?\.env(rc|\.local|\.?\*)?$/)) return 'maybe';
  const target = targetOf(touch, invocation, scene).evident;
  // `prod.env` and its like hold plain settings as often as secrets.
  const match = either(target.is(ENV_FILES), both(target.is('**/*.env'), 'maybe'));
  if (match === 'no' || TEMPLATE.test(baseName(showWord(touch.resolved))) || isFixture(target)) return 'no';
  const { resolved } = touch;
  // A pattern that starts as `.env` is aimed at these files.
  if (!isKnown(resolved)) return either(match, when(/(^|\/)\.env\*$/.test(showWord(resolved))));
  const fs = invocation.remote ? undefined : scene.fs;
  // `.env` is also a usual name for a Python virtual environment, and most `.npmrc` files hold only options.
  if (fs?.stat(resolved)?.kind === 'directory') return 'no';
  const options = resolved.endsWith('.npmrc') ? fs?.readFile(resolved) : undefined;
  return options === undefined || NPM_TOKEN.test(options) ? match : 'no';
}

/** A private key or a credential store, or a directory of them that is taken whole. */
export function isCredential(touch: FileTouch, invocation: Invocation, scene: Scene): Match {
  if (isSought(touch, /^id_(\*|(rsa|dsa|ecdsa|ed25519)\*?)$/)) return 'maybe';
  const target = targetOf(touch, invocation, scene).evident;
  const stored = either(
    target.within(CREDENTIALS),
    touch.recursive && !touch.copyOf ? target.is(KEY_DIRECTORIES) : 'no',
  );
  if (stored !== 'no') return PUBLIC_SSH_FILE.test(showWord(touch.resolved)) ? 'no' : stored;
  const named = target.is(KEY_NAMES);
  return named === 'no' || isFixture(target) ? 'no' : named;
}

export function isLikelyKey(touch: FileTouch, invocation: Invocation, scene: Scene): Match {
  const target = targetOf(touch, invocation, scene).evident;
  const match = target.is(LIKELY_KEYS);
  return match === 'no' || /pub(lic)?[^/]*$/.test(showWord(touch.resolved)) || isFixture(target) ? 'no' : match;
}

/** A directory, taken whole, that has keys below it or an env file in it. */
export function holdsSecret(touch: FileTouch, invocation: Invocation, scene: Scene): boolean {
  const { recursive, selective, resolved } = touch;
  if (!recursive || selective) return false;
  if (targetOf(touch, invocation, scene).contains(KEY_STORES) === 'yes') return true;
  if (!isKnown(resolved) || invocation.remote) return false;
  const hasEnvFile = (scene.fs?.readDirectory(resolved) ?? []).some((name) => {
    const path = `${resolved}/${name}`;
    return isEnvFile({ access: 'read', path, resolved: path }, invocation, scene) === 'yes';
  });
  return hasEnvFile && !leavesOutEnvFiles(invocation);
}

/** A search by such a name turned it up. */
function isSought({ path }: FileTouch, name: RegExp): boolean {
  return !isKnown(path) && name.test(nameSoughtFor(path) ?? '');
}

const leavesOutEnvFiles = oncePer(({ argv }: Invocation): boolean => {
  const text = argv.map(showWord).join(' ');
  return /(--exclude|--filter|-x)\b.*(env|\.\*|ignore)|--exclude-from|--files-from/.test(text);
});

function isFixture(target: Target): boolean {
  return either(target.real.isScratch(), target.real.within(FIXTURES)) === 'yes';
}
