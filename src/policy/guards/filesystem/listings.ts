import type { FileTouch, Invocation } from '../../../analysis/types.ts';
import { isKnown, type UnknownWord } from '../../../programs/word.ts';
import { MAX_STAGES, parentOf } from '../flows.ts';
import type { Scene } from '../guard.ts';
import { setOf } from '../names.ts';
import { has } from '../options.ts';
import { isUsedOnceAsRead } from '../variables.ts';

/** Primaries of `find` that leave out no file. */
const UNSELECTIVE = /^-(print0?|depth|xdev|mount|mindepth|maxdepth)$/;
/** With these it prints something other than the paths that it found. */
const OTHER_OUTPUT = /^-(f?printf|f?ls|exec|ok)/;

const READERS = setOf('read mapfile readarray');

/** An invocation's files. Where it deletes what a `find` listed, they are the trees that were searched. */
export function touchesOf(invocation: Invocation, scene: Scene): readonly FileTouch[] {
  const { files, inputs, program } = invocation;
  // Whatever it is given, rmdir takes only empty directories.
  return inputs.length === 0 || program === 'rmdir'
    ? files
    : files.flatMap((touch) => asTrees(touch, invocation, scene));
}

function asTrees(touch: FileTouch, invocation: Invocation, scene: Scene): FileTouch[] {
  const { access, moved, path } = touch;
  if (access !== 'delete' || moved || isKnown(path)) return [touch];
  const find = listerOf(path, scene);
  if (!find) return [touch];
  const selective =
    find.options.some(({ name, value }) => !UNSELECTIVE.test(name) && (name !== '-type' || value !== 'f')) ||
    asksFirst(invocation, find, scene);
  const isFromXargs = path.why === 'input' && path.from.length === 1;
  const printsPaths = !find.options.some(({ name }) => OTHER_OUTPUT.test(name));
  if (isFromXargs) return [...(printsPaths ? [] : [touch]), ...deletionsOf(find, selective)];

  // The names came through the shell: by `$(find …)`, or a loop over them. It may have split or changed them, so the
  // unknown path still counts.
  if (path.pieces.length > 1 || !printsPaths) return [touch];
  const isUntouched =
    invocation.origin === undefined && invocation.variables.every((name) => isUsedOnceAsRead(name, scene));
  // The first line may be the tree itself.
  const takesOne = !touch.recursive && isOneLine(path, scene);
  return [touch, ...deletionsOf(find, selective || !isUntouched || takesOne)];
}

/** The `find` from which a value comes, through nothing but relays and the shell's own reading of lines. */
function listerOf({ from }: UnknownWord, { analysis }: Scene): Invocation | undefined {
  let ids = from;
  for (let relays = 0; relays <= MAX_STAGES; relays++) {
    const [source, other] = ids
      .flatMap((id) => analysis.invocations[id] ?? [])
      .filter(({ program }) => !READERS.has(program));
    if (!source || other) return undefined;
    if (!relaysEveryLine(source)) return source.program === 'find' ? source : undefined;
    ids = source.inputs.filter(({ into }) => into === 'stdin').map((flow) => flow.from);
  }
  return undefined;
}

function relaysEveryLine(invocation: Invocation): boolean {
  const { program, operands, options } = invocation;
  if (program === 'tee') return true;
  if (operands.length > 0) return false;
  if (program === 'sort') return !has(invocation, '--output', '--check', '-c', '-C', '--key', '--files0-from');
  return program === 'tac' || ((program === 'cat' || program === 'uniq') && options.length === 0);
}

/** It asks about each name, and the command supplies no answers. */
function asksFirst(invocation: Invocation, find: Invocation, { analysis }: Scene): boolean {
  const parent = parentOf(invocation, analysis);
  if (parent?.program === 'xargs' && has(parent, '--interactive')) return true;
  const { program, options, argv, inputs, files, stdin } = invocation;
  const last = options.findLast(({ name }) => /^(-[iI]|--force|--interactive)$/.test(name));
  const asks = last?.name === '-i' || (last?.name === '--interactive' && !last.value);
  if (program !== 'rm' || !asks || argv.filter((word) => !isKnown(word)).length > 1) return false;
  const isFed = inputs.some(({ from, into }) => into === 'stdin' && from !== find.id);
  return (
    !isFed && !(isKnown(stdin) && stdin !== '') && !files.some(({ redirect, access }) => redirect && access === 'read')
  );
}

/** It comes from a `read` in a command that has no loop and no function. */
function isOneLine({ from }: UnknownWord, { analysis }: Scene): boolean {
  const readsLine = (each: Invocation | undefined): boolean => each?.program === 'read' && !has(each, '-d', '-N');
  const isRead = from.some((id) => readsLine(analysis.invocations[id]));
  return isRead && !/\b(while|until|for|select|function)\b|\(\s*\)/.test(analysis.source);
}

function deletionsOf({ files }: Invocation, selective: boolean): FileTouch[] {
  return files.filter(({ access }) => access === 'list').map((tree) => ({ ...tree, access: 'delete', selective }));
}
