import { directoryName } from '../../programs/paths.ts';
import { concat, isKnown, showWord, trailingText, unknownWord, type Word } from '../../programs/word.ts';
import type { Shell } from '../shell.ts';
import { contentAt } from '../state/files.ts';
import { unsettle } from '../state/options.ts';
import { readScalar } from '../state/read-variable.ts';
import { scalar } from '../state/variable.ts';
import { storeVariable } from '../state/write-variable.ts';

/** Tools that print code for `eval`, by program and first operand. */
const SETS_VARIABLES = /^(ssh-agent|dircolors|lesspipe|gpg-agent|dbus-launch|keychain) /;
const SETS_UP_TOOLS =
  /^((py|rb|nod|go|j)env (virtualenv-)?init|(conda|mamba|micromamba) shell[.\w]*|(mise|rtx) (activate|env|hook-env)|direnv (hook|export)|fnm env|brew shellenv|opam env|pixi shell-hook|zoxide init|starship init|luarocks path|(minikube|docker-machine) (docker-)?env)( |$)/;

/** Set-up scripts that are all holes and too big to be worth walking. */
const TOOL_SCRIPT = /\/(nvm\.sh|conda\.sh|mamba\.sh|asdf\.sh|sdkman-init\.sh|scripts\/rvm)$/;

/** Lines of the preambles that Autoconf and Libtool give their scripts, which evaluate what they find as they go. */
const GENERATED_MARKS = ['\n## M4sh Initialization. ##\n', '\nDUALCASE=1; export DUALCASE # for MKS sh\n'];
/** In the comment at the top. A script that only holds one of theirs, in a here-document, does not have it there. */
const GENERATED_HEADING = /^(?:(?:#.*)?\n){1,12}# Generated .*\bby (?:GNU Autoconf|configure|config\.status)\b/;
/** The preamble alone is longer. */
const SHORTEST_GENERATED = 12_000;

/** `eval "$(pyenv init -)"` and its kin: an installed tool's own set-up code is no disguise. */
export function applyEvaluatedIdiom(shell: Shell, code: Word): boolean {
  if (isKnown(code) || code.pieces.length > 1) return false;
  const printers = code.from.map((id) => shell.session.recorder.invocations[id]);
  const lines = printers.map((printer) =>
    printer && printer.identity.place !== 'local'
      ? `${printer.program} ${printer.argv.slice(1).map(showWord).join(' ')}`
      : '',
  );
  if (lines.length > 0 && lines.every((line) => SETS_VARIABLES.test(line))) {
    for (const name of [
      'SSH_AUTH_SOCK',
      'SSH_AGENT_PID',
      'LS_COLORS',
      'DBUS_SESSION_BUS_ADDRESS',
      'LESSOPEN',
      'LESSCLOSE',
    ]) {
      const isItsOwn = lines.some((line) => line.startsWith('lesspipe') === name.startsWith('LESS'));
      if (isItsOwn) storeVariable(shell, name, scalar(unknownWord('substitution'), 'x'));
    }
    return true;
  }
  if (lines.length === 0 || !lines.every((line) => SETS_UP_TOOLS.test(line))) return false;
  setUpTools(shell);
  return true;
}

/** A version manager's script, or the `activate` of a virtual environment that does not exist yet. */
export function applySourcedIdiom(shell: Shell, path: Word, isReadable: boolean): boolean {
  const tail = trailingText(path);
  if (TOOL_SCRIPT.test(tail)) {
    setUpTools(shell);
    return true;
  }
  if (isReadable || !tail.endsWith('/bin/activate')) return false;
  const root = isKnown(path)
    ? directoryName(directoryName(path))
    : { ...path, pieces: [...path.pieces.slice(0, -1), tail.slice(0, -13)].filter((piece) => piece !== '') };
  storeVariable(shell, 'VIRTUAL_ENV', scalar(root, 'x'));
  prependToPath(shell, concat(root, '/bin'));
  return true;
}

/** `configure`, `config.status` and `libtool` are open whatever a walk finds, and a build may run one for each file. */
export function applyGeneratedIdiom(shell: Shell, path: Word, text: Word | undefined): boolean {
  if (!isKnown(path) || !isKnown(text) || text.length < SHORTEST_GENERATED) return false;
  if (contentAt(shell, path) || !GENERATED_HEADING.test(text)) return false;
  if (!GENERATED_MARKS.some((mark) => text.includes(mark))) return false;
  shell.at({ origin: path }, () =>
    shell.report('dynamic-code', `${path} is a script of the Autotools, and is not read`),
  );
  return true;
}

/** Such code defines functions that start programs of their own, so it counts as a sourced file with holes. */
function setUpTools(shell: Shell): void {
  prependToPath(shell, unknownWord('substitution'));
  unsettle(shell);
  shell.birth.process.noteFileHole();
}

function prependToPath(shell: Shell, directory: Word): void {
  storeVariable(shell, 'PATH', scalar(concat(directory, ':', readScalar(shell, 'PATH') ?? ''), 'x'));
}
