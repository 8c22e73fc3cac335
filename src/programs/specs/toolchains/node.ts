import type { Call } from '../../call.ts';
import type { Conduct } from '../../conduct.ts';
import { JAVASCRIPT, PRINTED_JAVASCRIPT } from '../../inline/javascript/library.ts';
import type { CommandSpec, ProgramSpec, Surroundings } from '../../spec.ts';
import { isKnown, leadingText } from '../../word.ts';
import { runsGuardBundle } from '../assistants/guard.ts';
import { DRY_RUN } from '../shared/traits.ts';
import { honoursDryRun, runsExec, scriptWords } from './npm.ts';
import { SHARED_SUBCOMMANDS } from './npm-relatives.ts';
import { Package } from './package-scripts.ts';
import { namesCodeFile, runsCodeWord, runsScript } from './script.ts';
import { INSTALLS, onlyDescribesItself, PUBLISHES } from './traits.ts';

const NODE: CommandSpec = {
  syntax: { optionsFirst: true, noAbbreviations: true },
  options: `-e --eval=, -p --print, -r --require=, --import=, --experimental-loader --loader=, --input-type=, --run=,
    -C --conditions=, --env-file=, --title=, --disable-warning=, --unhandled-rejections=, --watch-path=, --watch,
    --test, --test-reporter=, --test-reporter-destination=, --test-name-pattern=, -c --check, -i --interactive,
    --env-file-if-exists=, --experimental-default-type=, --dns-result-order=, --test-concurrency=, --test-timeout=,
    --snapshot-blob=, --no-warnings, --enable-source-maps, -v --version, -h --help`,
  refine: refineNode,
};

export const NODE_SPECS: readonly ProgramSpec[] = [
  { ...NODE, name: 'node|nodejs' },
  { ...NODE, name: 'tsx|ts-node', scope: 'open' },
  {
    name: 'bun',
    scope: 'open',
    options:
      '-e --eval=, -p --print=, --cwd=chdir, -F --filter=, --dry-run, --ignore-scripts, -g --global, -v --version',
    refine(call, conduct, surroundings): void {
      honoursDryRun(call, conduct);
      const code = call.value('--eval') ?? call.value('--print');
      if (code !== undefined)
        runsCodeWord({ language: JAVASCRIPT, program: 'bun', code, args: [] }, conduct, surroundings);
    },
    subcommands: {
      ...SHARED_SUBCOMMANDS,
      run: { syntax: { optionsFirst: true }, refine: runsFileOrScript },
      x: { syntax: { optionsFirst: true }, refine: runsExec },
      test: {},
      build: {},
      pm: {},
      '*': { syntax: { noOptions: true }, refine: runsFileOrScript },
    },
  },
  {
    name: 'deno',
    scope: 'open',
    options: '-c --config=, --import-map=, --dry-run',
    when: DRY_RUN,
    subcommands: {
      run: { syntax: { optionsFirst: true }, refine: runsDenoScript },
      eval: {
        refine({ operands: [code] }, conduct, surroundings): void {
          if (code !== undefined)
            runsCodeWord({ language: JAVASCRIPT, program: 'deno', code, args: [] }, conduct, surroundings);
        },
      },
      'install|i|add': INSTALLS,
      publish: PUBLISHES,
      '*': {},
    },
  },
];

function refineNode(call: Call, conduct: Conduct, surroundings: Surroundings): void {
  if (call.program === 'node' && onlyDescribesItself(call, conduct, '--version', '--help')) return;
  if (call.has('--require', '--import', '--loader', '--test', '--run', '--watch')) conduct.scope = 'open';
  const prints = call.has('--print');
  const launch = { language: prints ? PRINTED_JAVASCRIPT : JAVASCRIPT, program: call.argv[0] ?? call.program };
  const given = call.value('--eval') ?? call.value('--print');
  const args = [...call.operands];
  const code = given ?? (prints ? args.shift() : undefined);
  if (code !== undefined) runsCodeWord({ ...launch, code, args }, conduct, surroundings);
  else if (call.has('--run')) Package.nearest(conduct, surroundings)?.run(call.value('--run'), args, conduct);
  else if (call.has('--check') && conduct.scope !== 'open') for (const path of args) conduct.uses('read', path);
  else if (!call.has('--test')) runsScript({ ...launch, args }, conduct, surroundings);
  if (code === undefined) runsGuardBundle(args, conduct);
}

function runsFileOrScript(call: Call, conduct: Conduct, surroundings: Surroundings): void {
  const [name, ...args] = scriptWords(call);
  if (name === undefined) return;
  if (!isKnown(name) || /^-$|\.[cm]?[jt]sx?$|\//.test(name)) namesCodeFile(name, conduct);
  else Package.nearest(conduct, surroundings)?.runWithHooks(name, args, conduct);
}

function runsDenoScript({ operands: [script] }: Call, conduct: Conduct): void {
  if (script === undefined) return;
  if (/^https?:/.test(leadingText(script))) conduct.effects.add('network').add('exec:fetched');
  else namesCodeFile(script, conduct);
}
