import { interpret } from '../../src/programs/interpret.ts';
import { baseName, resolvePath } from '../../src/programs/paths.ts';
import { canonicalName, findSpec } from '../../src/programs/registry.ts';
import type { Surroundings } from '../../src/programs/spec.ts';
import { isKnown, showWord, type Word } from '../../src/programs/word.ts';
import { memoryFs } from './memory-fs.ts';

export interface World {
  /** Defaults to `/repo`. */
  cwd?: string;
  /** Inherited variables. Any other is unset. */
  env?: Record<string, Word>;
  /** Variables that the command itself exported. */
  exported?: Record<string, Word>;
  stdin?: Word;
  /** As for `memoryFs`. Without it there is no file system. */
  files?: Parameters<typeof memoryFs>[0];
  filesMayHaveChanged?: boolean;
}

/**
 * Interprets an argument vector (a string is split at spaces) by its built-in spec. Beside `call` and `conduct` it
 * gives text to compare: `files` as `'read a.txt'`, and `runs` as `'rm -f <text>'` or `'sh: code'`.
 */
export function interpretArgv(command: string | readonly Word[], world: World = {}) {
  const argv = typeof command === 'string' ? command.split(' ') : command;
  const program = canonicalName(baseName(showWord(argv[0] ?? '')));
  const spec = findSpec(program);
  if (!spec) throw new Error(`no spec for ${program}`);
  const { call, conduct } = interpret(program, spec, argv, surroundingsOf(world));
  return {
    call,
    conduct,
    files: conduct.files.map(({ access, path }) => `${access} ${showWord(path)}`),
    runs: conduct.runs.map((run) =>
      run.kind === 'shell' ? `sh: ${showWord(run.code)}` : run.argv.map(showWord).join(' '),
    ),
    effects: [...conduct.effects].sort(),
    prints: conduct.prints === undefined ? undefined : showWord(conduct.prints),
  };
}

function surroundingsOf({ cwd = '/repo', env, exported, stdin, files, filesMayHaveChanged }: World): Surroundings {
  const fs = files && memoryFs(files);
  return {
    cwd,
    env: (name) => exported?.[name] ?? env?.[name],
    exported: (name) => exported?.[name],
    stdin,
    isOutputRead: true,
    fs,
    readFile: (path) => (isKnown(path) ? fs?.readFile(resolvePath(cwd, path)) : undefined),
    filesMayHaveChanged: filesMayHaveChanged ?? false,
  };
}
