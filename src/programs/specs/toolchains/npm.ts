import type { Call } from '../../call.ts';
import type { Conduct } from '../../conduct.ts';
import type { CommandSpec, ProgramSpec, Surroundings } from '../../spec.ts';
import type { Word } from '../../word.ts';
import type { Refine } from '../shared/traits.ts';
import { INSTALL_SCRIPTS, Package, runsPackageProgram } from './package-scripts.ts';
import { FETCHES, INSTALLS, PRINTS_PATH, PUBLISHES, UNINSTALLS, UNPUBLISHES } from './traits.ts';

const NPM_OPTIONS = `-C --prefix=chdir, -w --workspace=, -ws --ws --workspaces, -g --global, --location=,
  --reg --registry=, --tag=, --access=, --otp=, --scope=, --cache=, --userconfig=, --globalconfig=, --loglevel=,
  --omit=, --include=, --only=, --depth=, --before=, --script-shell=, --node-options=, --audit-level=, --preid=,
  --install-strategy=, --pack-destination=, --auth-type=, --proxy=, --https-proxy=, --cafile=, -m --message=,
  --package=, -c --call=, --dry-run, --ignore-scripts, --if-present, --include-workspace-root, -f --force, -y --yes,
  -s --silent, -q --quiet, -S --save, -D --save-dev, -P --save-prod, -O --save-optional, -E --save-exact, --json,
  --legacy-peer-deps, --offline, --prefer-offline, --package-lock-only, -v --version, -h --help`;

const SKIP_OWN_SCRIPTS = ['--global', '--package-lock-only', '--dry-run'];

export const OWNER: CommandSpec = { ...FETCHES, subcommands: { add: UNPUBLISHES, 'rm|remove': UNPUBLISHES } };

export const PUBLISH_PACKAGE: CommandSpec = {
  ...PUBLISHES,
  refine: runsLifecycle(['prepublishOnly', 'prepack', 'prepare', 'postpack', 'publish', 'postpublish']),
};

/** The project's own install scripts run only when no package is named. */
export const INSTALL_PACKAGES: CommandSpec = {
  ...INSTALLS,
  refine(call, conduct, surroundings): void {
    if (call.operands.length > 0 || SKIP_OWN_SCRIPTS.some((name) => call.switchOf(name) === 'on')) return;
    runsLifecycle(INSTALL_SCRIPTS)(call, conduct, surroundings);
  },
};

export const NPM_SPECS: readonly ProgramSpec[] = [
  {
    name: 'npm',
    scope: 'open',
    options: NPM_OPTIONS,
    refine: honoursDryRun,
    subcommands: {
      'run|run-script|rum|urn': { refine: runsNamedScript },
      'test|t|tst': { refine: runsNamedScript },
      start: { refine: runsNamedScript },
      stop: { refine: runsNamedScript },
      restart: { refine: runsNamedScript },
      'exec|x': { refine: runsExec },
      'install|i|in|ins|inst|insta|instal|isnt|isnta|isntal|isntall|add': INSTALL_PACKAGES,
      'ci|clean-install|ic|install-clean|isntall-clean': INSTALL_PACKAGES,
      'update|up|upgrade|udpate': INSTALLS,
      'uninstall|un|unlink|remove|rm|r': UNINSTALLS,
      'link|ln': UNINSTALLS,
      prune: UNINSTALLS,
      'init|create|innit': FETCHES,
      'view|info|show|v': FETCHES,
      'ls|list|ll|la': {},
      'config|c': { subcommands: { '*': {} } },
      audit: { ...FETCHES, subcommands: { fix: INSTALLS } },
      outdated: FETCHES,
      pack: { refine: runsLifecycle(['prepack', 'prepare', 'postpack']) },
      root: PRINTS_PATH,
      prefix: PRINTS_PATH,
      // npm accepts any prefix that names one command.
      'publish|pu|pub|publ|publi|publis': PUBLISH_PACKAGE,
      'unpublish|unp|unpu|unpub|unpubl|unpubli|unpublis': UNPUBLISHES,
      'owner|ow|own|owne|author': OWNER,
      '*': {},
    },
  },
  {
    name: 'npx',
    scope: 'open',
    syntax: { optionsFirst: true },
    options: `${NPM_OPTIONS}, -p --package=, --no-install, --no`,
    refine: runsExec,
  },
];

/** Only these commands look at `--dry-run`; a script or `npm owner` runs regardless. */
export function honoursDryRun(call: Call, conduct: Conduct): void {
  const honoured = ['publish', 'unpublish', 'install', 'ci', 'update', 'uninstall'].includes(call.subcommands[0] ?? '');
  if (honoured && call.switchOf('--dry-run') === 'on') conduct.inert = true;
}

export function runsExec(call: Call, conduct: Conduct, surroundings: Surroundings): void {
  const code = call.value('--call');
  if (code === undefined) runsPackageProgram(call.operands, conduct, surroundings);
  else conduct.runsShell(code, { environment: 'extended' });
}

/** The packages that the workspace options select. */
export function selectedPackages(call: Call, conduct: Conduct, surroundings: Surroundings): Package[] {
  const root = Package.nearest(conduct, surroundings);
  if (!root) return [];
  const selectors = [...call.values('--workspace'), ...call.values('--filter')];
  return selectors.length > 0 || call.has('--workspaces', '--recursive') ? root.workspaces(selectors) : [root];
}

/** A script's name and arguments, after `run` or in its place. */
export function scriptWords(call: Call): readonly Word[] {
  return call.subcommands[0] === 'run' ? call.operands : [...call.subcommands, ...call.operands];
}

function runsNamedScript(call: Call, conduct: Conduct, surroundings: Surroundings): void {
  const [name, ...args] = scriptWords(call);
  for (const selected of selectedPackages(call, conduct, surroundings)) {
    if (call.switchOf('--ignore-scripts') === 'on') selected.run(name, args, conduct);
    else selected.runWithHooks(name, args, conduct);
  }
}

function runsLifecycle(scripts: readonly string[]): Refine {
  return (call, conduct, surroundings) => {
    if (call.switchOf('--ignore-scripts') === 'on') return;
    for (const selected of selectedPackages(call, conduct, surroundings)) {
      for (const script of scripts) selected.run(script, [], conduct);
    }
  };
}
