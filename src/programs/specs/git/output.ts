import { ANY_NAME, isKnown, unknownWord, type Word } from '../../word.ts';
import { lineUnlessItFails } from '../shared/output.ts';
import type { GitProcess } from './process.ts';
import { hasRef, type Repository } from './repository.ts';

// Later execs are held to what is said here, and a query that fails may print nothing or its argument.
// So an answer needs revisions that exist. Even then, unrelated histories have no merge base.

const HASH: Word = lineUnlessItFails(unknownWord('program', [], ANY_NAME));

export function outputOfRevParse(git: GitProcess): Word | undefined {
  const { call, configuration, globals } = git;
  const options = call.options.slice(globals.options.length).map(({ name }) => name);
  const [revision, ...more] = call.operands;
  if (revision === undefined) {
    const moved = configuration.all(/^core\.(worktree|bare)$/).some(({ value }) => value !== 'false');
    const top = options.join() === '--show-toplevel' && !moved ? settledRepository(git)?.top : undefined;
    return top && `${top}\n`;
  }
  if (more.length > 0 || !resolves(git, revision)) return undefined;
  if (options.join() === '--abbrev-ref' && revision === 'HEAD') return outputOfShowCurrent(git);
  return options.every((name) => name === '--short' || name === '--verify' || name === '--quiet') ? HASH : undefined;
}

export function outputOfMergeBase(git: GitProcess): Word | undefined {
  const { call, globals, repository, surroundings } = git;
  const isPlain = call.options.length === globals.options.length && call.operands.length === 2;
  const isShallow = repository && surroundings.fs?.stat(`${repository.commonDirectory}/shallow`);
  return isPlain && !isShallow && call.operands.every((revision) => resolves(git, revision)) ? HASH : undefined;
}

export function outputOfShowCurrent(git: GitProcess): Word | undefined {
  const branch = currentBranch(git);
  return branch && `${branch}\n`;
}

function currentBranch(git: GitProcess): string | undefined {
  const repository = settledRepository(git);
  const head = repository && git.surroundings.readFile(`${repository.gitDirectory}/HEAD`);
  // With the reftable format, this file names `.invalid`.
  return isKnown(head) ? /^ref: refs\/heads\/([^.].*)/.exec(head)?.[1] : undefined;
}

function resolves(git: GitProcess, revision: Word): boolean {
  const { fs } = git.surroundings;
  if (!isKnown(revision) || !/^\w[\w./-]*$/.test(revision) || revision.includes('..')) return false;
  // Nothing is run on an analysis made without files.
  if (!fs) return true;
  const repository = settledRepository(git);
  const name = revision === 'HEAD' ? currentBranch(git) : revision;
  return repository !== undefined && name !== undefined && hasRef(fs, repository, name);
}

/** The repository, if the disk still shows it as this git will find it. */
function settledRepository({ repository, surroundings }: GitProcess): Repository | undefined {
  return surroundings.filesMayHaveChanged ? undefined : repository;
}
