import type { FileTouch, Invocation } from '../../../analysis/types.ts';
import { isKnown, type UnknownWord } from '../../../programs/word.ts';
import type { Scene } from '../guard.ts';
import { setOf } from '../names.ts';
import { isUsedOnceAsRead } from '../variables.ts';

/** Primaries of `find` that leave out no file. */
const UNSELECTIVE = /^-(print0?|depth|xdev|mount|mindepth|maxdepth)$/;
/** With these it prints something other than the paths that it found. */
const OTHER_OUTPUT = /^-(printf|ls|exec|ok)/;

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
  const selective = find.options.some(
    ({ name, value }) => !UNSELECTIVE.test(name) && (name !== '-type' || value !== 'f'),
  );
  const isFromXargs = path.why === 'input' && path.from.length === 1;
  if (isFromXargs) return deletionsOf(find, selective);

  // The names came through the shell: by `$(find …)`, or a loop over them. It may have split or changed them, so the
  // unknown path still counts.
  if (path.pieces.length > 1 || find.options.some(({ name }) => OTHER_OUTPUT.test(name))) return [touch];
  const isUntouched =
    invocation.origin === undefined && invocation.variables.every((name) => isUsedOnceAsRead(name, scene));
  return [touch, ...deletionsOf(find, selective || !isUntouched)];
}

/** The `find` from which a value comes, through nothing but the shell's own reading of lines. */
function listerOf({ from }: UnknownWord, { analysis }: Scene): Invocation | undefined {
  const [lister, other] = from
    .flatMap((id) => analysis.invocations[id] ?? [])
    .filter(({ program }) => !READERS.has(program));
  return other === undefined && lister?.program === 'find' ? lister : undefined;
}

function deletionsOf({ files }: Invocation, selective: boolean): FileTouch[] {
  return files.filter(({ access }) => access === 'list').map((tree) => ({ ...tree, access: 'delete', selective }));
}
