import { concat, isKnown, leadingText, replaceMarker, unknownWord, type Word } from '../../word.ts';
import { afterPrefix, OWN_ARGUMENTS } from '../shared/words.ts';
import type { Facility } from './command.ts';
import { isBoolean, isFalse, type Setting } from './configuration.ts';
import type { GitProcess } from './process.ts';
import { settingFrom } from './variable-settings.ts';

/** A file that git names: a message to edit, or a temporary copy. */
const A_FILE: readonly Word[] = [unknownWord('program')];

const MERGE_MARKERS = ['%O', '%A', '%B', '%L', '%P', '%S', '%X', '%Y'];

const PREDICTORS: Readonly<Record<Facility, (git: GitProcess) => void>> = {
  pager: predictPager,
  manual: (git) => git.runsProgram({ value: 'man', origin: 'git' }),
  editor: predictEditor,
  'sequence-editor'(git): void {
    const editors = firstOf(git, 'GIT_SEQUENCE_EDITOR', 'sequence.editor');
    if (!isSettled(editors)) predictEditor(git);
    runEditors(git, editors);
    // The editor may add `exec` lines, which are not known until it has run.
    if (editors.length > 0 || git.call.has('--continue', '--skip')) predictTodoList(git);
  },
  files(git): void {
    const filters = git.configuration.all(/^filter\..*\.(clean|smudge|process)$/s);
    for (const filter of filters) if (!isSuperseded(git, filter)) runTemplate(git, filter, ['%f']);
    for (const monitor of git.configuration.candidates('core.fsmonitor')) {
      if (!isBoolean(monitor.value)) git.runsShell(monitor, OWN_ARGUMENTS);
    }
    git.hooks.add('post-index-change');
  },
  diff(git): void {
    const { call, configuration } = git;
    const converters = call.has('--no-textconv') ? [] : configuration.all(/^diff\..*\.textconv$/s);
    for (const converter of converters) git.runsShell(converter, A_FILE);
    if (call.has('--no-ext-diff')) return;
    const drivers = [
      ...firstOf(git, 'GIT_EXTERNAL_DIFF', 'diff.external'),
      ...configuration.all(/^diff\..*\.command$/s),
    ];
    for (const driver of drivers) git.runsShell(driver, OWN_ARGUMENTS);
  },
  merge(git): void {
    for (const driver of git.configuration.all(/^merge\..*\.driver$/s)) runTemplate(git, driver, MERGE_MARKERS);
    // The octopus and resolve strategies are shell scripts.
    git.conduct.helpers.push(...SCRIPT_HELPERS);
  },
  sign(git): void {
    const { conduct, configuration } = git;
    conduct.helpers.push('gpg', 'gpg2', 'gpgsm', 'ssh-keygen');
    const programs = configuration.all(/^gpg\.(\w+\.)?program$/);
    const commands = configuration.candidates('gpg.ssh.defaultkeycommand');
    if (programs.length + commands.length === 0 || !signsOrVerifies(git)) return;
    for (const program of programs) git.runsProgram(program);
    for (const command of commands) git.runsShell(command);
  },
  trailers(git): void {
    for (const command of git.configuration.all(/^trailer\..*\.cmd$/s)) git.runsShell(command, OWN_ARGUMENTS);
    for (const command of git.configuration.all(/^trailer\..*\.command$/s)) runTemplate(git, command, ['$ARG']);
  },
  'patch-mode'(git): void {
    for (const filter of git.configuration.candidates('interactive.difffilter')) git.runsShell(filter);
    git.facilities.add('editor').add('diff');
  },
  credentials(git): void {
    for (const helper of git.configuration.all(/^credential\.(.*\.)?helper$/s)) {
      const lead = leadingText(helper.value);
      if (helper.value === '') continue;
      const command = afterPrefix(helper.value, /^!/) ?? helper.value;
      const value = /^([!/]|$)/.test(lead) ? command : concat('git credential-', command);
      git.runsLine({ ...helper, value }, OWN_ARGUMENTS);
    }
    for (const program of firstOf(git, 'GIT_ASKPASS', 'core.askpass', 'SSH_ASKPASS')) git.runsProgram(program);
  },
};

/** What `git-sh-setup` and the scripts built on it start. */
export const SCRIPT_HELPERS = ['basename', 'dirname', 'sed', 'uname', 'gettext', 'envsubst', 'expr', 'tr', 'wc', 'cat'];

/** Predicts what the configuration names for the facilities in use. One facility may add another. */
export function predictFacilities(git: GitProcess): void {
  for (const facility of git.facilities) PREDICTORS[facility](git);
}

/** The settings that can be in force among variables (in capitals) and keys, of which the first one set wins. */
export function firstOf(git: GitProcess, ...sources: readonly string[]): Setting[] {
  const found: Setting[] = [];
  for (const source of sources) {
    found.push(
      ...(source.includes('.') ? git.configuration.candidates(source) : settingFrom(git.surroundings, source)),
    );
    if (isSettled(found)) break;
  }
  return found;
}

function isSettled(settings: readonly Setting[]): boolean {
  return settings.some((setting) => !setting.conditional);
}

/** A filter's long-running `process` takes the place of its `clean` and `smudge`. */
function isSuperseded({ configuration }: GitProcess, { key }: Setting): boolean {
  if (key.endsWith('.process')) return false;
  const processes = configuration.candidates(`${key.slice(0, key.lastIndexOf('.'))}.process`);
  return isSettled(processes) && processes.every(({ value }) => value !== '');
}

function signsOrVerifies({ call, configuration }: GitProcess): boolean {
  const switches = configuration.all(/\.(gpgsign|showsignature|verifysignatures|forcesignannotated)$/);
  return (
    switches.some(({ value }) => !isFalse(value)) ||
    call.options.some(({ name }) => /sign(ed)?$|signature|^--verify$|^--local-user$/.test(name)) ||
    call.argv.some((word) => /^verify-|%G|%\(signature/.test(leadingText(word)))
  );
}

function predictPager(git: GitProcess): void {
  const own = git.configuration.candidates(`pager.${git.call.subcommands[0]}`).filter(({ value }) => !isBoolean(value));
  const pagers = [...own, ...firstOf(git, 'GIT_PAGER', 'core.pager', 'PAGER')];
  if (!isSettled(pagers)) git.conduct.helpers.push('pager', 'less', 'more');
  // Git takes `cat` to mean no pager.
  for (const pager of pagers) if (pager.value !== 'cat') git.runsShell(pager);
}

function predictEditor(git: GitProcess): void {
  const editors = firstOf(git, 'GIT_EDITOR', 'core.editor');
  // `VISUAL` is passed over on a dumb terminal.
  if (!isSettled(editors))
    editors.push(...settingFrom(git.surroundings, 'VISUAL'), ...settingFrom(git.surroundings, 'EDITOR'));
  if (!isSettled(editors)) git.conduct.helpers.push('editor', 'vi', 'vim', 'nano');
  runEditors(git, editors);
}

function runEditors(git: GitProcess, editors: readonly Setting[]): void {
  for (const editor of editors) if (editor.value !== ':') git.runsShell(editor, A_FILE);
}

/** Predicts the `exec` lines that a rebase under way has yet to run, or has just begun. */
function predictTodoList(git: GitProcess): void {
  if (!git.repository) return;
  const read = (name: string): string =>
    git.surroundings.fs?.readFile(`${git.repository?.gitDirectory}/rebase-merge/${name}`) ?? '';
  const lines = `${read('done').trimEnd().split('\n').at(-1)}\n${read('git-rebase-todo')}`;
  const commands = new Set(Array.from(lines.matchAll(/^[ \t]*(?:exec|x)[ \t]+(.+)/gm), ([, command = '']) => command));
  for (const value of commands) git.runsShell({ value, origin: 'git-rebase-todo' });
}

/** Runs a command line in which git fills in `%f` and the like, each as one quoted word. */
function runTemplate(git: GitProcess, setting: Setting, markers: readonly string[]): void {
  let { value } = setting;
  for (const marker of markers) value = replaceMarker(value, marker, '"$1"');
  const last = isKnown(value) ? /( "\$1")+$/.exec(value) : null;
  if (last && !last.input.slice(0, last.index).includes('"$1"')) {
    const args = last[0]
      .split(' ')
      .slice(1)
      .flatMap(() => A_FILE);
    git.runsLine({ ...setting, value: last.input.slice(0, last.index) }, args);
    return;
  }
  const hasMarkers = !isKnown(value) || value !== setting.value;
  git.runsShell({ ...setting, value }, [], hasMarkers ? { args: A_FILE } : undefined);
}
