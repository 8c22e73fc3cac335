import type { Environment, Invocation } from '../../analysis/types.ts';
import { listOf } from '../../policy/guards/names.ts';
import { directoryName, normalizePath } from '../../programs/paths.ts';

/** Paths start with `~` or with a variable, and one whose variable is unset is left out. */
interface Tool {
  readonly programs: string;
  /** Open to any open program, since `make` may run the tool. The first is made if it is missing. */
  readonly caches?: string;
  /** Open only when the tool is predicted. */
  readonly own?: string;
  /** Open only when it is predicted to install packages. */
  readonly prefixes?: string;
}

const TOOLS: readonly Tool[] = [
  { programs: 'npm npx', caches: '~/.npm $npm_config_cache $NPM_CONFIG_CACHE' },
  {
    programs: 'pnpm pnpx',
    caches: '~/.local/share/pnpm/store ~/.local/state/pnpm ~/.pnpm-store',
    prefixes: '$PNPM_HOME',
  },
  { programs: 'yarn', caches: '~/.yarn/berry $YARN_CACHE_FOLDER', prefixes: '~/.yarn ~/.config/yarn' },
  { programs: 'bun bunx', caches: '~/.bun/install', prefixes: '~/.bun' },
  {
    programs: 'pip pipx uv uvx poetry',
    caches: '~/.local/share/uv $PIP_CACHE_DIR $UV_CACHE_DIR',
    prefixes: '$VIRTUAL_ENV $CONDA_PREFIX ~/.local/lib ~/.local/bin ~/.local/share/pipx /usr/local',
  },
  { programs: 'conda mamba micromamba', own: '~/.conda', prefixes: '$CONDA_PREFIX $MAMBA_ROOT_PREFIX' },
  {
    programs: 'cargo rustup',
    caches:
      '~/.cargo/registry ~/.cargo/git ~/.cargo/.package-cache $CARGO_HOME/registry $CARGO_HOME/git $CARGO_TARGET_DIR',
    own: '~/.cargo ~/.rustup $CARGO_HOME $RUSTUP_HOME',
  },
  {
    programs: 'go',
    caches: '~/go/pkg $GOPATH/pkg $GOMODCACHE $GOCACHE ~/.config/go/telemetry',
    own: '~/go $GOPATH $GOBIN',
  },
  { programs: 'mvn mvnw', caches: '~/.m2/repository ~/.m2/wrapper' },
  { programs: 'gradle gradlew', caches: '~/.gradle $GRADLE_USER_HOME' },
  {
    programs: 'gem bundle',
    caches: '~/.bundle/cache',
    prefixes: '~/.gem ~/.local/share/gem $GEM_HOME /var/lib/gems /usr/local',
  },
  { programs: 'dotnet', caches: '~/.nuget/packages', own: '~/.dotnet ~/.nuget ~/.local/share/NuGet' },
  { programs: 'ccache', caches: '~/.ccache $CCACHE_DIR' },
  { programs: 'apt apt-get dpkg dnf yum rpm apk pacman zypper', prefixes: '/usr /etc /var /opt /run /boot' },
  { programs: 'brew', prefixes: '$HOMEBREW_PREFIX' },
  { programs: 'ssh scp sftp rsync', own: '~/.ssh/known_hosts' },
  { programs: 'gpg gpg2 pass', own: '~/.gnupg $GNUPGHOME' },
  { programs: 'aws', own: '~/.aws/cli ~/.aws/sso' },
  { programs: 'az', own: '~/.azure' },
  { programs: 'gcloud gsutil bq', own: '~/.config/gcloud ~/.gsutil' },
  { programs: 'kubectl helm', own: '~/.kube/cache' },
  { programs: 'docker', own: '~/.docker/buildx' },
  { programs: 'terraform tofu', own: '~/.terraform.d' },
  { programs: 'sudo', own: '/run/sudo' },
];

const NODE_MANAGERS = ['npm', 'pnpm', 'yarn'];

let toolsByProgram: Map<string, Tool> | undefined;

export interface ToolPlaces {
  readonly places: readonly string[];
  /** Those that a tool would make for itself, and cannot once their parent is closed to it. */
  readonly needed: readonly string[];
}

/** The caches, state and installation prefixes that these programs write to. */
export function toolPlaces(
  programs: readonly Invocation[],
  isOpen: boolean,
  home: string,
  env: Environment,
): ToolPlaces {
  toolsByProgram ??= new Map(TOOLS.flatMap((tool) => listOf(tool.programs).map((name) => [name, tool])));
  const expand = (list = ''): string[] => listOf(list).flatMap((path) => expandPath(path, home, env));
  const cache = expand('$XDG_CACHE_HOME ~/.cache').slice(0, 1);
  const places = [...cache, ...(isOpen ? TOOLS.flatMap(({ caches }) => expand(caches)) : [])];
  const needed = isOpen ? [...cache] : [];
  for (const invocation of programs) {
    const tool = toolsByProgram.get(invocation.program);
    if (!tool) continue;
    const caches = expand(tool.caches);
    places.push(...caches, ...expand(tool.own));
    needed.push(...caches.slice(0, 1));
    if (!invocation.effects.includes('package:install')) continue;
    places.push(...expand(tool.prefixes), ...prefixOf(invocation, env));
  }
  return { places, needed };
}

/** Where a package manager installs, going by where it is installed itself. */
function prefixOf({ program, options, identity: { file } }: Invocation, env: Environment): string[] {
  if (!NODE_MANAGERS.includes(program)) {
    const isOwnCopy = program === 'pip' && file?.endsWith('/bin/pip') && !file.startsWith('/usr/');
    return file && isOwnCopy ? [directoryName(directoryName(file))] : [];
  }
  if (!options.some(({ name }) => name === '--global')) return [];
  const prefix =
    env.npm_config_prefix ??
    env.NPM_CONFIG_PREFIX ??
    /^(.+?)\/lib\/node_modules\//.exec(file ?? '')?.[1] ??
    '/usr/local';
  return prefix.startsWith('/') ? ['lib', 'bin', 'share'].map((name) => normalizePath(`${prefix}/${name}`)) : [];
}

function expandPath(path: string, home: string, env: Environment): string[] {
  const [start = ''] = path.split('/', 1);
  const value = start === '~' ? home : start.startsWith('$') ? env[start.slice(1)] : start;
  if (value === undefined || (start !== '' && !value.startsWith('/'))) return [];
  return path === '' ? [] : [normalizePath(value + path.slice(start.length))];
}
