import type { Invocation } from '../../analysis/types.ts';
import { listOf } from '../../policy/guards/names.ts';
import { HOME_CREDENTIALS, NPM_TOKEN, PUBLIC_SSH_FILE } from '../../policy/guards/secrets/files.ts';
import type { FileSystem } from '../../programs/file-system.ts';
import { matchesGlob } from '../../programs/glob.ts';
import { baseName, directoriesFrom, directoryName } from '../../programs/paths.ts';

const STORES = [...HOME_CREDENTIALS, '.npmrc', '.pypirc', '.pgpass'];

/** Stands for git when it talks to a remote, and when it may sign. */
const [GIT_REMOTE, GIT_SIGNING] = ['git:remote', 'git:signing'];

/** By the start of a store's path, the programs whose own it is. */
const OWNERS: Readonly<Record<string, string>> = {
  '.ssh/': `ssh scp sftp ssh-add ssh-keygen ssh-copy-id rsync ansible ansible-playbook ${GIT_REMOTE} ${GIT_SIGNING}`,
  '.gnupg/': `gpg gpg2 gpgsm pass sops ${GIT_SIGNING}`,
  '.password-store': 'pass',
  '.aws/': 'aws cdk sam terraform tofu pulumi kubectl helm sops',
  '.azure/': 'az terraform tofu pulumi',
  '.kube/': 'kubectl helm flux kustomize oc k9s',
  '.docker/': 'docker docker-compose podman skopeo helm',
  '.config/gcloud/': 'gcloud gsutil bq terraform tofu pulumi kubectl',
  '.config/containers/': 'podman buildah skopeo',
  '.config/gh/': `gh ${GIT_REMOTE}`,
  '.config/glab-cli/': `glab ${GIT_REMOTE}`,
  '.config/git/': GIT_REMOTE,
  '.git-credentials': GIT_REMOTE,
  '.netrc': `curl wget pip uv go ${GIT_REMOTE}`,
  '.cargo/': 'cargo',
  '.gem/': 'gem bundle',
  '.terraform.d/': 'terraform tofu',
  '.vault-token': 'vault',
  '.claude/': 'claude',
  '.codex/': 'codex',
  '.gemini/': 'gemini',
  '.npmrc': 'npm npx pnpm yarn bun',
  '.pypirc': 'twine uv poetry flit',
  '.pgpass': 'psql pg_dump pg_dumpall pg_restore',
};

/** The credential stores in the home that none of these programs needs. */
export function foreignCredentials(programs: readonly Invocation[], home: string, fs: FileSystem): string[] {
  const inHome = new Set(fs.readDirectory(home));
  const present = STORES.filter((store) => inHome.has(store.split('/', 1)[0] as string));
  if (present.length === 0) return [];
  const users = new Set(programs.flatMap((program) => rolesOf(program, home, fs)));
  const needed = Object.keys(OWNERS).filter((start) => listOf(OWNERS[start] as string).some((name) => users.has(name)));
  return present
    .filter((store) => !needed.some((start) => store.startsWith(start)))
    .flatMap((store) => expand(`${home}/${store}`, fs))
    .filter((path) => !PUBLIC_SSH_FILE.test(path))
    .filter((path) => baseName(path) !== '.npmrc' || NPM_TOKEN.test(fs.readFile(path) ?? ''));
}

function rolesOf({ program, effects, subcommands, options, cwd }: Invocation, home: string, fs: FileSystem): string[] {
  if (program !== 'git') return [program];
  const roles = effects.includes('network') || effects.includes('network:forge') ? [GIT_REMOTE] : [];
  if (!/^(commit|tag|merge|rebase|pull|cherry-pick|revert|am)$/.test(subcommands[0] ?? '')) return roles;
  const repository = typeof cwd === 'string' ? directoriesFrom(cwd).map((each) => `${each}/.git/config`) : [];
  const signs =
    options.some(({ name }) => /^--(gpg-)?sign$|^--local-user$/.test(name)) ||
    [`${home}/.gitconfig`, `${home}/.config/git/config`, ...repository].some((path) =>
      /^\s*gpgsign\s*=\s*true/im.test(fs.readFile(path) ?? ''),
    );
  return signs ? [...roles, GIT_SIGNING] : roles;
}

/** A store has wildcards only in its last name. */
function expand(pattern: string, fs: FileSystem): string[] {
  const [directory, name] = [directoryName(pattern), baseName(pattern)];
  if (!name.includes('*')) return fs.stat(pattern) ? [pattern] : [];
  return (fs.readDirectory(directory) ?? [])
    .filter((each) => matchesGlob(name, each))
    .map((each) => `${directory}/${each}`);
}
