import { resolvePath } from './paths.ts';
import type { RuntimeFacts } from './runtime-facts.ts';
import { RUNTIMES } from './runtime-table.ts';

type Environment = Readonly<Record<string, string | undefined>>;

export { RUNTIMES, type RuntimeFacts };

export type RuntimeName = keyof typeof RUNTIMES;

export const RUNTIME_NAMES = Object.keys(RUNTIMES) as readonly RuntimeName[];

let byProgram: ReadonlyMap<string, RuntimeName> | undefined;

export function runtimeOf(program: string): RuntimeName | undefined {
  byProgram ??= new Map(RUNTIME_NAMES.flatMap((name) => RUNTIMES[name].programs.map((each) => [each, name] as const)));
  return byProgram.get(program);
}

/** Finds the command line of guard's hook, and captures its options. */
export function signatureOf(runtime: RuntimeName): RegExp {
  return new RegExp(`(?<![\\w-])guard'? (?:[$']*--node=.*? )?hook ${runtime} run((?: --[a-z]+)*)`);
}

/** The directory of the user's settings. */
export function userDirectory(name: RuntimeName, home: string, env: Environment): string {
  const { directory, movedBy }: RuntimeFacts = RUNTIMES[name];
  const moved = movedBy && env[movedBy[0]];
  return moved ? resolvePath(home, moved.replace(/^~(?=\/|$)/, '.') + movedBy[1]) : resolvePath(home, directory);
}

/** Every file and directory that holds the runtime's hooks, or can switch them off. */
export function wiringPaths(name: RuntimeName, home: string, env: Environment, project: string): string[] {
  const { userFiles, projectFiles }: RuntimeFacts = RUNTIMES[name];
  const directory = userDirectory(name, home, env);
  return [
    ...userFiles.map((file) =>
      file.startsWith('~/') ? resolvePath(home, file.slice(2)) : resolvePath(directory, file),
    ),
    ...projectFiles.map((file) => resolvePath(project, file)),
  ];
}
