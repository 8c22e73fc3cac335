import type { FileTouch, Invocation } from '../../analysis/types.ts';
import { resolveWord } from '../../programs/paths.ts';
import { setOf } from '../guards/names.ts';

const CHANGES_WORK_TREE = setOf('am apply checkout cherry-pick merge pull rebase reset restore revert stash switch');

/** Ways of changing what a directory holds that name no file in it. */
export function impliedChanges({ program, subcommands, operands, cwd }: Invocation): FileTouch[] {
  if (program === 'git' && CHANGES_WORK_TREE.has(subcommands[0] ?? '')) {
    return [{ access: 'edit', path: '.', resolved: cwd }];
  }
  const [source, path] = program === 'mount' ? operands.slice(-2) : [];
  // A mount hides what was there, as a link in its place would.
  return path === undefined ? [] : [{ access: 'write', path, resolved: resolveWord(cwd, path), linkTo: source }];
}
