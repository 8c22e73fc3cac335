import type { Call } from '../../call.ts';
import type { Conduct } from '../../conduct.ts';
import { ownDirectory } from '../../own-directories.ts';
import type { CommandSpec, ProgramSpec, Surroundings } from '../../spec.ts';
import { concat, isKnown, unknownWord, type Word } from '../../word.ts';
import type { Refine } from '../shared/traits.ts';

const BASE_VARIABLES = { config: 'XDG_CONFIG_HOME', state: 'XDG_STATE_HOME' } as const;

const RUNS: CommandSpec = {
  syntax: { optionsFirst: true },
  options: `--mode=, --on-ask=, --policy=read, --timeout=, --report=write, --analysis=read, --user=, --json, --batch,
    --strict, --sandbox, --allow-read=, --allow-write=, --allow-net, --no-net`,
  refine({ operands }, conduct): void {
    supervises(operands.length === 1 ? ['bash', '--norc', '-c', '--', ...operands] : operands, conduct);
  },
};

const STANDS_IN_FOR_BASH: CommandSpec = {
  syntax: { noOptions: true },
  refine: ({ operands }, conduct) => supervises(['bash', ...operands.slice(Number(operands[0] === '--'))], conduct),
};

const TAKES_ANY_COMMAND: CommandSpec = { syntax: { optionsFirst: true }, options: '--json, --batch, --policy=read' };

const SWITCHES: CommandSpec = {
  refine(call, conduct, surroundings): void {
    changes('config', 'config.toml')(call, conduct, surroundings);
    changes('state', 'trust.json')(call, conduct, surroundings);
    for (const root of call.values('--project')) conduct.uses('edit', concat(root, '/.guard/project.toml'));
  },
};

/** guard itself, and the files that its commands change under the environment that they are given. */
export const GUARD_SPECS: readonly ProgramSpec[] = [
  {
    name: 'guard|exec-guard',
    // Custom guards are programs. So is a Guardfile, for the Ruby tool of the same name.
    scope: 'open',
    syntax: { noAbbreviations: true },
    options: '--node=',
    subcommands: {
      run: RUNS,
      verify: { ...RUNS, refine: runsOpenly },
      learn: { ...RUNS, refine: refineLearn },
      bash: STANDS_IN_FOR_BASH,
      check: TAKES_ANY_COMMAND,
      explain: TAKES_ANY_COMMAND,
      report: { options: '--format=, --output=write', operands: 'read' },
      trust: { options: '--list', when: { '--list': { inert: true } }, refine: changes('state', 'trust.json') },
      untrust: { refine: changes('state', 'trust.json') },
      nap: { options: '--all', refine: changes('state', 'nap.json') },
      'allow-once': { refine: changes('state', 'passes.json') },
      tui: SWITCHES,
      guards: {
        options: '--json, --policy=read, --user, --project=, --level=, --hash=',
        subcommands: { enable: SWITCHES, disable: SWITCHES, list: {}, show: {}, new: {} },
      },
      hook: { options: '--project, --approve, --supervise, --no-supervise', refine: refineHook },
      log: {},
      why: {},
      wake: {},
      '*': {},
    },
  },
  { ...STANDS_IN_FOR_BASH, name: 'guard-bash' },
  { ...STANDS_IN_FOR_BASH, name: 'guard-bash-sandbox' },
];

/** `node …/cli/boot.cjs ARGS` is what `guard ARGS` becomes. */
export function runsGuardBundle([script, ...args]: readonly Word[], conduct: Conduct): void {
  const dist = isKnown(script) ? /^(.*\/|)cli\/boot\.cjs$/s.exec(script)?.[1] : undefined;
  if (dist !== undefined && args[0] !== '--launched') {
    conduct.runsCommand([`${dist || './'}bin/guard`, ...args], { inProcess: true });
  }
}

/** Inside another guard it leaves the supervising to that one, which must therefore hold the command to its text. */
function supervises(argv: readonly Word[], conduct: Conduct): void {
  conduct.scope = 'closed';
  conduct.runsCommand(argv);
  conduct.helpers.push('node');
}

function runsOpenly(call: Call, conduct: Conduct, surroundings: Surroundings): void {
  RUNS.refine?.(call, conduct, surroundings);
  conduct.scope = 'open';
}

function refineLearn(call: Call, conduct: Conduct, surroundings: Surroundings): void {
  runsOpenly(call, conduct, surroundings);
  conduct.uses('edit', '.guard/lock.json');
}

function refineHook({ operands: [, action] }: Call, conduct: Conduct, surroundings: Surroundings): void {
  const home = surroundings.env('HOME');
  // The wiring that it changes is under the home, wherever its receipts are kept.
  if ((action === 'install' || action === 'uninstall') && isKnown(home)) {
    conduct.uses('edit', `${ownDirectory('state', home, undefined)}/wiring`);
  }
}

function changes(kind: keyof typeof BASE_VARIABLES, name: string): Refine {
  return (_call, conduct, { env }) => {
    const [home, base] = [env('HOME'), env(BASE_VARIABLES[kind])];
    const isPlaced = isKnown(home) || (isKnown(base) && base.startsWith('/'));
    const directory = ownDirectory(kind, String(home), isKnown(base) ? base : undefined);
    conduct.uses('edit', isPlaced ? `${directory}/${name}` : unknownWord('variable'));
  };
}
