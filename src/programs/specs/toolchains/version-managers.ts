import type { Call } from '../../call.ts';
import type { Conduct } from '../../conduct.ts';
import type { ProgramSpec } from '../../spec.ts';
import { runsInOwnEnvironment } from '../shared/traits.ts';
import { INSTALLS, PRINTS_PATH, RUNS_OPERANDS, UNINSTALLS } from './traits.ts';

export const VERSION_MANAGER_SPECS: readonly ProgramSpec[] = [
  {
    name: 'mise|rtx',
    scope: 'open',
    syntax: { noAbbreviations: true },
    options: '-C --cd=chdir, -E --env=, -j --jobs=, -q --quiet, -v --verbose, -y --yes',
    subcommands: {
      'exec|x': { options: '-c --command=shell', refine: runsAfterSeparator },
      'run|r': { syntax: { optionsFirst: true } },
      'install|i': INSTALLS,
      'use|u': INSTALLS,
      'upgrade|up': INSTALLS,
      uninstall: UNINSTALLS,
      where: PRINTS_PATH,
      '*': {},
    },
  },
  {
    name: 'asdf|pyenv|rbenv|nodenv|goenv|jenv|plenv',
    scope: 'open',
    subcommands: {
      exec: RUNS_OPERANDS,
      install: INSTALLS,
      uninstall: UNINSTALLS,
      root: PRINTS_PATH,
      'prefix|where': PRINTS_PATH,
      '*': {},
    },
  },
  {
    name: 'fnm|volta',
    scope: 'open',
    options: '--using=, --node=, --npm=, --yarn=',
    subcommands: { 'exec|run': RUNS_OPERANDS, install: INSTALLS, uninstall: UNINSTALLS, '*': {} },
  },
  {
    name: 'direnv',
    scope: 'open',
    subcommands: { exec: { syntax: { optionsFirst: true }, refine: runsAfterFirstOperand }, '*': {} },
  },
  {
    name: 'rustup',
    scope: 'open',
    subcommands: {
      run: { syntax: { optionsFirst: true }, refine: runsAfterFirstOperand },
      'install|update': INSTALLS,
      'toolchain|component|target': { subcommands: { 'add|install': INSTALLS, 'remove|uninstall': UNINSTALLS } },
      '*': {},
    },
  },
  { name: 'nix-shell', scope: 'open', options: '--command --run=shell, -p --packages, -A --attr=, -I=' },
];

/** The operands before `--` choose tool versions. */
function runsAfterSeparator(call: Call, conduct: Conduct): void {
  const start = call.operandsBeforeSeparator;
  if (start !== undefined) runsInOwnEnvironment(call.operands.slice(start), conduct);
}

function runsAfterFirstOperand(call: Call, conduct: Conduct): void {
  runsInOwnEnvironment(call.operands.slice(1), conduct);
}
