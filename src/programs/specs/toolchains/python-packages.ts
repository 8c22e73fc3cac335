import type { Call } from '../../call.ts';
import type { Conduct } from '../../conduct.ts';
import type { CommandSpec, ProgramSpec } from '../../spec.ts';
import { isKnown } from '../../word.ts';
import { DRY_RUN, runsInOwnEnvironment } from '../shared/traits.ts';
import { FETCHES, INSTALLS, PUBLISHES, printsPath, RUNS_OPERANDS, UNINSTALLS } from './traits.ts';

const PIP_SUBCOMMANDS: Readonly<Record<string, CommandSpec>> = {
  install: {
    ...INSTALLS,
    when: DRY_RUN,
    options: `-r --requirement=read, -c --constraint=read, -e --editable=, -t --target=, -i --index-url=,
      --extra-index-url=, -f --find-links=, --prefix=, --root=, -U --upgrade, --user, --no-deps, --force-reinstall,
      --break-system-packages, --dry-run`,
  },
  uninstall: { ...UNINSTALLS, options: '-r --requirement=read, -y --yes' },
  download: FETCHES,
  wheel: FETCHES,
  '*': {},
};

const RUN_TOOL: CommandSpec = { ...FETCHES, syntax: { optionsFirst: true }, refine: runsTool };

const UV_OPTIONS = `--directory=chdir, --project=, --config-file=, --cache-dir=, --color=, -p --python=, -w --with=,
  --with-requirements=, --with-editable=, --from=, --extra=, --group=, --only-group=, --no-group=, --package=,
  --env-file=, --index=, --default-index=, -i --index-url=, --extra-index-url=, --exclude-newer=, --frozen, --locked,
  --no-sync, --no-project, --isolated, --offline, --dry-run, -q --quiet, -v --verbose`;

const PROJECT_SUBCOMMANDS: Readonly<Record<string, CommandSpec>> = {
  run: RUNS_OPERANDS,
  install: INSTALLS,
  sync: INSTALLS,
  add: INSTALLS,
  update: INSTALLS,
  'remove|uninstall': UNINSTALLS,
  lock: FETCHES,
  publish: { ...PUBLISHES, when: DRY_RUN },
  '*': {},
};

export const PYTHON_PACKAGE_SPECS: readonly ProgramSpec[] = [
  {
    name: 'pip',
    scope: 'open',
    options: '--python=, --log=edit, --proxy=, --timeout=, --retries=, --cache-dir=, --cert=, -q --quiet, -V --version',
    subcommands: PIP_SUBCOMMANDS,
  },
  {
    name: 'uv',
    scope: 'open',
    syntax: { noAbbreviations: true },
    options: UV_OPTIONS,
    subcommands: {
      ...PROJECT_SUBCOMMANDS,
      run: { syntax: { optionsFirst: true }, options: '-m --module, -s --script', refine: runsUvTarget },
      pip: { subcommands: { ...PIP_SUBCOMMANDS, sync: INSTALLS } },
      tool: { subcommands: { run: RUN_TOOL, install: INSTALLS, upgrade: INSTALLS, uninstall: UNINSTALLS, '*': {} } },
      python: { subcommands: { install: INSTALLS, uninstall: UNINSTALLS, '*': {} } },
    },
  },
  { ...RUN_TOOL, name: 'uvx', scope: 'open', options: UV_OPTIONS },
  {
    name: 'pipx',
    scope: 'open',
    options: '--spec=, --python=, --pip-args=, -i --index-url=',
    subcommands: { run: RUN_TOOL, install: INSTALLS, inject: INSTALLS, upgrade: INSTALLS, uninstall: UNINSTALLS },
  },
  {
    name: 'poetry|pdm|pipenv|hatch|rye|flit|pixi|maturin',
    scope: 'open',
    options: '-C --directory=chdir, -P --project=, -e --env --environment=, -r --repository=, --dry-run',
    subcommands: { ...PROJECT_SUBCOMMANDS, upload: PUBLISHES },
  },
  { name: 'twine', scope: 'open', subcommands: { upload: { ...PUBLISHES, options: '-r --repository=' }, check: {} } },
  {
    name: 'conda|mamba|micromamba',
    scope: 'open',
    options: '-n --name=, -p --prefix=, -r --root-prefix=, -c --channel=, -f --file=, -y --yes, -d --dry-run',
    when: DRY_RUN,
    subcommands: {
      run: { ...RUNS_OPERANDS, options: '--cwd=chdir, --no-capture-output --live-stream' },
      install: INSTALLS,
      create: INSTALLS,
      'update|upgrade': INSTALLS,
      'remove|uninstall': UNINSTALLS,
      env: { subcommands: { create: INSTALLS, update: INSTALLS, remove: UNINSTALLS, '*': {} } },
      info: { refine: (call, conduct) => call.has('--base') && printsPath(conduct) },
      '*': {},
    },
  },
  {
    name: 'venv|virtualenv',
    scope: 'open',
    options: '--prompt=, -p --python=, --clear, --copies, --system-site-packages, --upgrade, --without-pip',
    operands: 'mkdir...',
    when: { '--clear': { operands: 'delete...', recursive: true } },
  },
];

/** The program of a requirement: `ruff` for `ruff@0.4`, `ruff==0.4` or `ruff[all]`. */
function runsTool(call: Call, conduct: Conduct): void {
  const [tool, ...args] = call.operands;
  if (tool === undefined) return;
  runsInOwnEnvironment([isKnown(tool) ? tool.replace(/[@=<>~[].*$/, '') : tool, ...args], conduct);
}

function runsUvTarget(call: Call, conduct: Conduct): void {
  const [target] = call.operands;
  const isScript = call.has('--script') || (isKnown(target) && (target === '-' || target.endsWith('.py')));
  const interpreter = call.has('--module') ? ['python', '-m'] : isScript ? ['python'] : [];
  runsInOwnEnvironment([...interpreter, ...call.operands], conduct);
  if (isKnown(target) && /^https?:\/\//.test(target)) conduct.effects.add('network').add('exec:fetched');
}
