import { isKnown } from '../../word.ts';
import { OWN_ARGUMENTS } from '../shared/words.ts';
import type { GitProcess } from './process.ts';

const SKIPPED_BY_NO_VERIFY = ['pre-commit', 'commit-msg', 'pre-merge-commit', 'pre-push', 'pre-rebase'];

/** Predicts the hooks that the process may fire, of those that exist and are executable. */
export function predictHooks(git: GitProcess): void {
  const { call, hooks, surroundings } = git;
  // A rebase passes its own `--no-verify` to none of the commits that it makes.
  const skipped = call.subcommands[0] === 'rebase' ? ['pre-rebase'] : SKIPPED_BY_NO_VERIFY;
  if (call.has('--no-verify')) for (const name of skipped) hooks.delete(name);
  if (hooks.size === 0) return;

  for (const directory of hookDirectories(git)) {
    // Asking after a few names is cheaper than listing the samples that git puts there.
    for (const name of [...hooks].sort()) {
      const path = `${directory}/${name}`;
      const file = surroundings.fs?.stat(path);
      if (file?.kind !== 'file' || !file.executable) continue;
      const cwd = git.hookDirectory ?? git.repository?.top ?? git.repository?.gitDirectory;
      git.runsProgram({ value: path, origin: path }, OWN_ARGUMENTS, { cwd });
    }
  }
}

function hookDirectories(git: GitProcess): string[] {
  const { configuration, repository } = git;
  const settings = configuration.candidates('core.hookspath');
  const base = repository?.top ?? repository?.gitDirectory ?? git.absolute('.') ?? '/';
  const directories: string[] = [];
  if (repository && settings.every(({ conditional }) => conditional)) {
    directories.push(`${repository.commonDirectory}/hooks`);
  }
  for (const { value } of settings) {
    if (isKnown(value)) directories.push(configuration.resolve(base, value));
    else git.conduct.holes.push('the hooks in a directory that is not known');
  }
  return directories;
}
