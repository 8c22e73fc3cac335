import type { CommandSpec, ProgramSpec } from '../../spec.ts';
import { OPEN } from '../shared/traits.ts';

/** Reads its operands, and rewrites them when one of these options is given. */
function rewritesWith(options: string): CommandSpec {
  return { operands: 'read...', when: { [options]: { operands: 'edit...', harmless: false } } };
}

/** Rewrites its operands, unless one of these options is given. */
function rewritesUnless(options: string): CommandSpec {
  return { operands: 'edit...', when: { [options]: { operands: 'read...' } } };
}

/** Those that load plug-ins or configuration written as code are open. */
export const LINTER_SPECS: readonly ProgramSpec[] = [
  {
    ...OPEN,
    ...rewritesWith('--write'),
    name: 'prettier',
    options:
      '-w --write, -c --check, -l --list-different, --config=, --ignore-path=, --parser=, --log-level=, --plugin=',
  },
  {
    ...OPEN,
    ...rewritesWith('--fix'),
    name: 'eslint|stylelint|oxlint|markdownlint',
    options:
      '--fix, --fix-dry-run, -c --config=, --ext=, -f --format=, --rule=, --max-warnings=, -o --output-file=write',
  },
  {
    ...OPEN,
    name: 'biome',
    options: '--fix --apply --write, --config-path=, --reporter=',
    subcommands: { check: rewritesWith('--write'), format: rewritesWith('--write'), lint: rewritesWith('--write') },
  },
  { ...OPEN, name: 'tsc', syntax: { singleDash: true }, options: '-p --project=, --outDir=mkdir, --outFile=write' },
  {
    ...OPEN,
    name: 'ruff',
    options: '--fix, --check, --diff, --config=, --select=, --ignore=, --exclude=, --line-length=, --output-format=',
    subcommands: { check: rewritesWith('--fix'), format: rewritesUnless('--check|--diff') },
  },
  {
    ...OPEN,
    ...rewritesUnless('--check|--diff'),
    name: 'black|isort',
    options: '--check-only --check, --diff, -l --line-length=, -t --target-version=, --config=, --profile=, --exclude=',
  },
  { ...OPEN, name: 'flake8|pylint|mypy|pyright|bandit|yamllint|actionlint|clang-tidy|phpstan|phpcs' },
  {
    ...OPEN,
    ...rewritesUnless('--check'),
    name: 'rustfmt',
    options: '--check, --edition=, --emit=, --config=, --config-path=',
  },
  {
    ...OPEN,
    ...rewritesWith('--autocorrect|--autocorrect-all'),
    name: 'rubocop',
    options: '-a --autocorrect, -A --autocorrect-all, -c --config=, -f --format=, --only=, --except=',
  },
  {
    ...rewritesWith('-i'),
    name: 'clang-format',
    harmless: true,
    syntax: { singleDash: true },
    options: '-i, -n --dry-run, --Werror, --style=, --lines=, --assume-filename=, --version',
  },
  {
    ...rewritesWith('--write'),
    name: 'shfmt',
    harmless: true,
    syntax: { singleDash: true },
    options: '-w --write, -l --list, -d --diff, -s --simplify, -i --indent=, -ln --language-dialect=, -bn, -ci, -sr',
  },
  {
    name: 'shellcheck',
    harmless: true,
    operands: 'read...',
    options: `-a --check-sourced, -x --external-sources, -e --exclude=, -i --include=, -f --format=, -s --shell=,
      -S --severity=, -o --enable=, -P --source-path=, -C --color[=], --norc, -V --version`,
  },
];
