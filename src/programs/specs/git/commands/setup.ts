import { isKnown, showWord, unknownWord, type Word } from '../../../word.ts';
import { each, OPEN, OPEN_CLIENT } from '../../shared/traits.ts';
import { knownVariable, variable } from '../../shared/variables.ts';
import { CREDENTIAL_HELPER, type GitCommand, type GitCommands, WRITES } from '../command.ts';
import type { GitProcess } from '../process.ts';

const CONFIG_OPTIONS = `--global, --system, --local, --worktree, -f --file=, --blob=, --get, --get-all, --get-regexp,
  --get-urlmatch, --replace-all, --add, --unset, --unset-all, --rename-section, --remove-section, -l --list, -e --edit,
  --fixed-value, --get-color, --get-colorbool, -t --type=, --bool, --int, --bool-or-int, --bool-or-str, --path, --all,
  --expiry-date, -z --null, --name-only, --includes, --show-origin, --show-scope, --default=, --regexp, --value=`;
const CONFIG_QUERIES = [
  '--get',
  '--get-all',
  '--get-regexp',
  '--get-urlmatch',
  '--get-color',
  '--get-colorbool',
  '--list',
];
const CONFIG_CHANGES = ['--unset', '--unset-all', '--remove-section', '--edit'];

const CONFIG: GitCommand = { harmless: true, options: CONFIG_OPTIONS, detail: config };

function config(git: GitProcess): void {
  const { call, conduct, facilities } = git;
  const verb = call.subcommands[1];
  const sets = call.has(...CONFIG_CHANGES) || (call.operands.length > 1 && !call.has(...CONFIG_QUERIES));
  const file = call.value('--file');
  if (verb === undefined ? !sets : verb === 'get' || verb === 'list') {
    facilities.add('pager');
    if (file !== undefined) conduct.uses('read', file);
    return;
  }
  conduct.harmless = false;
  conduct.effects.add('git:write');
  if (verb === 'edit' || call.has('--edit')) facilities.add('editor');
  const outside = file ?? sharedConfigurationFile(git);
  if (outside !== undefined) conduct.uses('edit', outside);
}

/** The file that `--global` or `--system` chooses. */
function sharedConfigurationFile({ call, surroundings }: GitProcess): Word | undefined {
  if (call.has('--system')) return variable(surroundings, 'GIT_CONFIG_SYSTEM') ?? '/etc/gitconfig';
  if (!call.has('--global')) return undefined;
  return variable(surroundings, 'GIT_CONFIG_GLOBAL') ?? `${knownVariable(surroundings, 'HOME') ?? '~'}/.gitconfig`;
}

/** It prints a stored password, unless the command has put helpers with files of its own in place of the user's. */
function fillCredential({ conduct, configuration }: GitProcess): void {
  const helpers = configuration.all('credential.helper').map(({ value }) => showWord(value));
  const reset = helpers.lastIndexOf('');
  const isOwn = reset >= 0 && helpers.slice(reset + 1).every((helper) => helper.startsWith('store --file'));
  if (!isOwn) conduct.effects.add('secrets:token');
}

function forEachRepo(git: GitProcess): void {
  git.runsProgram({ value: 'git' }, ['-C', unknownWord('program'), ...git.call.operands]);
}

function difftool(git: GitProcess): void {
  const commands = git.call.values('--extcmd');
  for (const value of commands) git.runsShell({ value }, [unknownWord('program'), unknownWord('program')]);
  // Its script evaluates the command, so a computed one must not find it open.
  if (commands.every(isKnown)) git.conduct.scope = 'open';
}

const PLUMBING: GitCommand = { effects: WRITES, facilities: ['files'] };

/** Subcommands that set git up, and the rarely typed rest. */
export const SETUP_COMMANDS: GitCommands = {
  'init|init-db': {
    effects: WRITES,
    options: `--template=, --bare, --shared[=], -q --quiet, --separate-git-dir=mkdir, -b --initial-branch=,
      --object-format=, --ref-format=`,
    operands: 'mkdir',
  },
  config: { ...CONFIG, subcommands: each('get list set unset rename-section remove-section edit', CONFIG) },
  credential: {
    subcommands: {
      fill: { facilities: ['credentials'], detail: fillCredential },
      '*': { facilities: ['credentials'] },
    },
  },
  'credential-store': { ...CREDENTIAL_HELPER, options: '--file=' },
  'credential-cache': { ...CREDENTIAL_HELPER, options: '--timeout=, --socket=' },
  'for-each-repo': { options: '--config=, --keep-going', syntax: { optionsFirst: true }, detail: forEachRepo },
  difftool: { options: '-g --gui, -d --dir-diff, -y --no-prompt, -t --tool=, -x --extcmd=', detail: difftool },
  'merge-index': {
    effects: WRITES,
    options: '-o, -q, -a',
    detail: (git) => git.runsProgram({ value: git.call.operands[0] ?? '' }),
  },
  subtree: { ...OPEN, effects: WRITES, options: '-P --prefix=, -m --message=, -b --branch=, --squash' },
  // Scripts that start tools of the user's choosing.
  ...each('mergetool instaweb web--browse gui citool quiltimport bugreport diagnose shell http-backend', OPEN),
  ...each('send-email imap-send request-pull svn p4 http-fetch http-push remote-http remote-https', OPEN_CLIENT),
  ...each(
    `commit-graph index-pack mailinfo mailsplit mktag mktree multi-pack-index pack-objects pack-refs prune-packed
    unpack-file unpack-objects update-server-info fmt-merge-msg`,
    PLUMBING,
  ),
};
