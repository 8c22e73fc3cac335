import { loadsCode } from '../analysis/loader-variables.ts';
import type { Environment } from '../analysis/types.ts';

export interface ExecEnvironment {
  readonly environ: string;
  readonly variables: Environment;
  /** The names among them that make some program load code. */
  readonly loaders: readonly string[];
}

export function parseEnvironment(environ: string): ExecEnvironment {
  const variables: Record<string, string> = Object.create(null);
  const loaders: string[] = [];
  for (const entry of environ.split('\0')) {
    const equals = entry.indexOf('=');
    if (equals <= 0) continue;
    const name = entry.slice(0, equals);
    // Of two entries for one name, the loader and the shells take the last.
    variables[name] = entry.slice(equals + 1);
    if (loadsCode(name)) loaders.push(name);
  }
  return { environ, variables, loaders };
}

/** A variable that loads code, which the analysis did not see set and whose value is in no `inherited` environment. */
export function findUnseenLoader(
  { variables, loaders }: ExecEnvironment,
  seen: Readonly<Record<string, unknown>>,
  inherited: readonly Environment[],
): string | undefined {
  const isIn = (environment: Environment, name: string): boolean =>
    // Once SHELLOPTS is exported, Bash keeps it up to date itself.
    name === 'SHELLOPTS' ? environment[name] !== undefined : environment[name] === variables[name];
  return loaders.find((name) => !(name in seen) && !inherited.some((environment) => isIn(environment, name)));
}

/** The variables as an exec carries them. */
export function toEnviron(variables: Readonly<Record<string, string | undefined>>): string {
  return Object.entries(variables)
    .map(([name, value]) => `${name}=${value}\0`)
    .join('');
}
