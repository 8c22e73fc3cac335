import { Call } from '../../call.ts';
import type { Conduct } from '../../conduct.ts';
import { interpret } from '../../interpret.ts';
import { baseNameOfWord } from '../../paths.ts';
import { findSubcommand, readArgv } from '../../read-argv.ts';
import type { CommandSpec, ProgramSpec, Surroundings } from '../../spec.ts';
import { dropLeading, isKnown, leadingText, type Word } from '../../word.ts';
import { variable } from '../shared/variables.ts';
import { splitQuoted } from '../shared/words.ts';
import type { GitCommand, GitCommands } from './command.ts';
import { FILE_COMMANDS } from './commands/files.ts';
import { HISTORY_COMMANDS } from './commands/history.ts';
import { READING_COMMANDS } from './commands/reading.ts';
import { REF_COMMANDS } from './commands/refs.ts';
import { REMOTE_COMMANDS } from './commands/remotes.ts';
import { SETUP_COMMANDS } from './commands/setup.ts';
import { isFalse } from './configuration.ts';
import { predictFacilities } from './facilities.ts';
import { predictHooks } from './hooks.ts';
import { settleOptions } from './options.ts';
import { GitProcess } from './process.ts';

const GLOBALS: CommandSpec = {
  options: `-C=chdir, -c=, --config-env=, --git-dir=, --work-tree=, --namespace=, --super-prefix=, --attr-source=, --bare,
    --exec-path[=], -p --paginate, -P --no-pager, --no-replace-objects, --no-optional-locks, --no-lazy-fetch, --no-advice,
    --literal-pathspecs, --glob-pathspecs, --noglob-pathspecs, --icase-pathspecs, --html-path, --man-path, --info-path,
    --list-cmds[=], -v --version, -h --help`,
  syntax: { optionsFirst: true },
};

/** An alias, or a program named `git-…`. */
const EXTERNAL: GitCommand = { syntax: { noOptions: true } };

const BUILT_IN: GitCommands = {
  ...READING_COMMANDS,
  ...FILE_COMMANDS,
  ...HISTORY_COMMANDS,
  ...REF_COMMANDS,
  ...REMOTE_COMMANDS,
  ...SETUP_COMMANDS,
};

/** Settings that change only how output looks or whom a commit names. */
const COSMETIC_KEY =
  /^(color|advice|column|log|status|grep|i18n|blame|format)\.|^(user|author|committer)\.(name|email)$|^(core\.(quotepath|abbrev|pager|autocrlf|safecrlf|filemode)|(commit|tag)\.gpgsign|diff\.(renames|renamelimit|noprefix|algorithm|context)|init\.defaultbranch|gc\.auto|pager\.[\w-]+)$/;

/** Variables that are shown as the options they stand for, so that guards see where git works. */
const LOCATIONS = [
  ['--git-dir', 'GIT_DIR'],
  ['--work-tree', 'GIT_WORK_TREE'],
] as const;

const MAX_ALIASES = 16;

const withOwnOptions = (commands: GitCommands): GitCommands =>
  Object.fromEntries(
    Object.entries(commands).map(([name, command]) => [
      name,
      { ...command, syntax: { ownOptionsOnly: true, ...command.syntax } },
    ]),
  );

/** The data alone, which `describe` applies again to the words that an alias or a dashed name stands for. */
const GIT_DATA: GitCommand = {
  options: GLOBALS.options,
  // `describe` judges the options itself, once it knows the real subcommand.
  syntax: { anyOption: true },
  helpers: ['git', 'git-*'],
  subcommands: { ...withOwnOptions(BUILT_IN), '*': EXTERNAL },
};

/** `git`, and its dashed names. With a spec, the `git-submodule` script would pass for a stand-in, and so be open. */
export const GIT_NAMES = ['git', ...Object.keys(BUILT_IN).filter((name) => name !== 'submodule')]
  .join('|')
  .replaceAll('|', '|git-');

export const GIT: ProgramSpec = {
  ...GIT_DATA,
  name: GIT_NAMES,
  refine(call, conduct, surroundings): void {
    const name = baseNameOfWord(call.argv[0] ?? 'git');
    const dashed = isKnown(name) && name.startsWith('git-') ? name.slice('git-'.length) : undefined;
    if (dashed) reread(['git', dashed, ...call.argv.slice(1)], call, conduct, surroundings, 0);
    else describe(call.argv, call, conduct, surroundings, 0);
  },
};

function reread(argv: readonly Word[], call: Call, conduct: Conduct, surroundings: Surroundings, depth: number): void {
  const fresh = interpret(call.program, GIT_DATA, argv, surroundings);
  Object.assign(call, fresh.call, { argv: call.argv });
  Object.assign(conduct, fresh.conduct);
  describe(argv, call, conduct, surroundings, depth);
}

function describe(
  argv: readonly Word[],
  call: Call,
  conduct: Conduct,
  surroundings: Surroundings,
  depth: number,
): void {
  const hasGlobals = leadingText(argv[1] ?? '').startsWith('-');
  const globals = hasGlobals ? readArgv('git', GLOBALS, argv).call : new Call('git', argv);
  const git = new GitProcess(call, conduct, surroundings, globals);
  const command = call.subcommands.reduce<GitCommand>(
    (spec, name) => findSubcommand(spec, name)?.[1] ?? spec,
    GIT_DATA,
  );

  if (command === EXTERNAL) {
    const alias = git.configuration.candidates(`alias.${call.subcommands[0]?.toLowerCase()}`);
    const prefix = argv.slice(0, argv.length - call.operands.length - 1);
    const { value } = alias.at(-1) ?? {};
    if (alias.length === 1 && isKnown(value) && !value.startsWith('!') && depth < MAX_ALIASES) {
      reread([...prefix, ...splitQuoted(value), ...call.operands], call, conduct, surroundings, depth + 1);
      return;
    }
    describeExternal(git, prefix);
  } else if (command === GIT_DATA) {
    conduct.harmless = call.operands.length === 0;
    // The real subcommand is judged at the exec, with all that it starts.
    if (call.operands.length > 0) conduct.effects.add('git:write');
  } else {
    describeBuiltIn(git, command);
  }
  applyGlobals(git);
  predictFacilities(git);
  predictHooks(git);
}

function describeBuiltIn(git: GitProcess, command: GitCommand): void {
  const { call, conduct, facilities, hooks } = git;
  if (settleOptions(call, command, git.globals.options.length)) {
    conduct.inert = false;
    conduct.harmless = false;
  }
  if (call.has('--help')) {
    conduct.harmless = !call.uncertain && call.options.every(({ name, unlisted }) => !unlisted || name === '--help');
    if (call.argv.includes('--help')) facilities.add('manual');
  }
  const hasUnlisted =
    !command.partialOptions && call.options.some(({ name, unlisted }) => unlisted && name !== '--help');
  if (hasUnlisted || (call.uncertain && !command.syntax?.anyOption)) conduct.harmless = false;

  for (const facility of command.facilities ?? []) facilities.add(facility);
  for (const hook of command.hooks?.split(' ') ?? []) hooks.add(hook);
  command.detail?.(git);
  if (!conduct.effects.has('git:write')) return;
  hooks.add('reference-transaction');
  if (call.has('--patch', '--interactive', '--edit') && facilities.has('files')) facilities.add('patch-mode');
}

function describeExternal(git: GitProcess, prefix: readonly Word[]): void {
  const { call, conduct } = git;
  const [name = ''] = call.subcommands;
  const aliases = git.configuration.candidates(`alias.${name.toLowerCase()}`);
  const direct = { optional: false, ownStdin: false };
  conduct.harmless = true;
  for (const alias of aliases) {
    const { value } = alias;
    if (leadingText(value).startsWith('!')) {
      git.runsShell({ ...alias, value: dropLeading(value, 1) }, call.operands, direct);
    } else if (isKnown(value)) {
      git.runsProgram(
        { ...alias, value: 'git' },
        [...prefix.slice(1), ...splitQuoted(value), ...call.operands],
        direct,
      );
    } else {
      conduct.holes.push(`the alias ${name}, whose text is not known`);
    }
  }
  if (aliases.length > 0) return;
  git.runsProgram({ value: `git-${name}` }, call.operands, { ...direct, cwd: undefined });
  conduct.harmless = name === 'lfs';
  if (name !== 'lfs' && !git.configuration.hasUnknownKey) conduct.scope = 'open';
}

function applyGlobals({ call, conduct, configuration, facilities, globals, surroundings }: GitProcess): void {
  const paging = configuration.candidates(`pager.${call.subcommands[0]}`);
  if (globals.has('--paginate') || paging.some(({ value }) => !isFalse(value))) facilities.add('pager');
  if (globals.has('--help') && call.subcommands.length > 0) facilities.add('manual');
  if (globals.has('--no-pager')) facilities.delete('pager');

  for (const [name, source] of LOCATIONS) {
    const value = variable(surroundings, source);
    if (value !== undefined && !globals.has(name)) call.options.push({ name, value });
  }

  if (configuration.hasUnknownKey) conduct.holes.push('a git setting whose name is not known');
  const reconfigured = configuration.ownKeys.some((key) => !COSMETIC_KEY.test(key));
  const redirected =
    globals.value('--exec-path') !== undefined || surroundings.exported('GIT_INDEX_FILE') !== undefined;
  const unsure = configuration.hasUnknownKey || configuration.incomplete || globals.options.some((o) => o.unlisted);
  if (reconfigured || redirected || unsure) conduct.harmless = false;
}
