import type { RunSetting } from '../../programs/conduct.ts';
import { isKnown, unknownWord, type Word } from '../../programs/word.ts';
import { loadsCode } from '../loader-variables.ts';
import type { Dialect, Inheritance, Process } from '../process.ts';
import type { Draft } from '../recorder.ts';
import { Shell } from '../shell.ts';
import { absolutePath } from '../state/directory.ts';
import { exportedEnvironment } from '../state/read-variable.ts';
import { redirect } from '../state/streams.ts';
import { CALLERS_PATH } from './search-path.ts';

/** The position inside the process of `draft`, from which it starts others. */
export function spawn(
  shell: Shell,
  draft: Draft,
  process: Process,
  setting: RunSetting = {},
  dialect: Dialect = 'bash',
): Shell {
  const { session, site, state } = shell;
  for (const name of Object.keys(setting.env ?? {})) {
    session.assignedNames.add(name);
    if (loadsCode(name)) session.loaderNames.add(name);
  }
  const isElsewhere = setting.remote && !site.remote;
  const base = isElsewhere ? '~' : draft.cwd;
  const cwd = setting.cwd === undefined ? base : absolutePath(shell, setting.cwd, base);
  const child = new Shell(
    session,
    { process, inherited: inheritance(shell, setting), cwd, dialect },
    {
      parent: draft.id,
      via: [...site.via, draft.program],
      origin: setting.origin ?? site.origin,
      source: '',
      span: shell.span,
      remote: site.remote || setting.remote === true,
      conditional: site.conditional || setting.optional === true,
    },
    { shell: undefined, world: state.world, dead: state.dead },
  );
  child.span = shell.span;
  child.text = shell.text;
  child.expanded = shell.expanded.slice();
  child.descriptors = shell.descriptors;
  child.concurrency = shell.concurrency;
  if (setting.ownStdin) redirect(child, 0, undefined);
  return child;
}

const UNKNOWN = unknownWord('variable');

function inheritance(shell: Shell, { env, environment, remote }: RunSetting): Inheritance {
  const outer = exportedEnvironment(shell);
  if (!env && !environment && !remote) return outer;
  return (name): readonly (Word | undefined)[] => {
    if (env && Object.hasOwn(env, name)) return [env[name]];
    if (environment === 'cleared') return [undefined];
    if (remote) return [valueElsewhere(shell, name)];
    const values = outer(name);
    if (!environment || loadsCode(name) || name === 'CDPATH') return values;
    if (name === 'PATH') return environment === 'unknown' ? [CALLERS_PATH] : values;
    if (environment === 'extended' && name === 'HOME') return values;
    return [
      ...values.filter(isKnown),
      values.find((value) => typeof value === 'object' && value.from.length > 0) ?? UNKNOWN,
    ];
  };
}

/** A variable on another machine. */
function valueElsewhere({ session }: Shell, name: string): Word | undefined {
  if (name === 'HOME') return '~';
  if (name === 'PATH') return CALLERS_PATH;
  return loadsCode(name) ? undefined : session.callersValue;
}
