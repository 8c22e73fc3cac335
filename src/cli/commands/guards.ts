import { type BuiltInGuardStatus, listBuiltInGuards } from '../../host/controls/built-in-guards.ts';
import { applySwitches } from '../../host/controls/switches.ts';
import { projectRootAt } from '../../host/controls/trust.ts';
import { readBundle } from '../../host/custom-guards/bundle.ts';
import { type CustomGuardStatus, listCustomGuards } from '../../host/custom-guards/discover.ts';
import { scaffoldGuard } from '../../host/custom-guards/scaffold.ts';
import { loadPolicy } from '../../host/policy/load.ts';
import { attempt } from '../../host/regular-file.ts';
import { printable, printableArgv } from '../../host/terminal-text.ts';
import { GUARDS } from '../../policy/guards/index.ts';
import type { GuardLevel } from '../../policy/policy.ts';
import { SELF_PROTECTION } from '../../policy/self-protection/ids.ts';
import { expectNoWords, onlyWord, readInterleaved } from '../arguments.ts';
import { painterFor } from '../colour.ts';
import { type Caller, UsageError } from '../command.ts';
import { showBuiltInGuard, showCustomGuard, showGuardList } from '../guard-listing.ts';
import { showWarnings } from '../reasons.ts';

export const help = `
Usage: guard guards [list] [--json] [--policy FILE]
       guard guards show NAME [--json] [--policy FILE]
       guard guards enable NAME [--level ask|deny] [--hash HASH]
       guard guards disable NAME
       guard guards new NAME

list      the built-in and custom guards, at the levels in force here
show      a built-in guard's examples, or a custom guard's files and hash
enable    sets a built-in guard's level, or pins a custom guard's files and turns it on
disable   turns a guard off
new       writes a custom guard to start from, which is inert until it is enabled

Options:
  --user           your own configuration and guards (the default for new and for a built-in guard)
  --project ROOT   those of the project at ROOT
  --level LEVEL    what a match does (default: the guard's own, or deny for a custom one)
  --hash HASH      enable a custom guard only if it still has the hash that show printed

Examples:
  guard guards show git-hard-reset
  guard guards disable git-history-rewrite
  guard guards enable git-protected-push --level deny --project .
  guard guards new no-deploy
`;

const OPTIONS = {
  json: 'flag',
  policy: 'value',
  user: 'flag',
  project: 'value',
  level: ['ask', 'deny'],
  hash: 'value',
} as const;

type Options = ReturnType<typeof readInterleaved<typeof OPTIONS>>['options'];

/** The options, with the project's real path. */
interface Request extends Options {
  readonly caller: Caller;
  readonly root: string | undefined;
}

export function words(): string[] {
  return ['list', 'show', 'enable', 'disable', 'new', ...GUARDS.map(({ id }) => id)];
}

export async function main(args: readonly string[], caller: Caller): Promise<number> {
  const { options, words: given } = readInterleaved(args, OPTIONS);
  const [action = 'list', ...names] = given;
  if (options.user && options.project) throw new UsageError('give --user or --project, not both');
  if (action !== 'enable' && (options.level || options.hash)) throw new UsageError('--level and --hash are for enable');
  const root = options.project && projectRootAt(caller.env, caller.resolve(options.project));
  const request = { ...options, caller, root };
  const name = (): string => onlyWord(names, `the name of one guard after ${action}`);
  if (action === 'list') {
    expectNoWords(names);
    caller.out(await list(request));
  } else if (action === 'show') caller.out(await show(name(), request));
  else if (action === 'enable') caller.out(await flip(name(), options.level, request));
  else if (action === 'disable') caller.out(await flip(name(), 'off', request));
  else if (action === 'new') caller.out(create(name(), request));
  else throw new UsageError(`unknown action '${action}'; expected list, show, enable, disable or new`);
  return 0;
}

async function list(request: Request): Promise<string> {
  const [builtIn, custom] = [await builtInGuards(request), await customGuards(request)];
  if (!request.json) return showGuardList(builtIn, custom, painterFor(request.caller));
  return `${JSON.stringify([...builtIn, ...custom.map((guard) => ({ id: guard.name, ...guard }))])}\n`;
}

async function show(name: string, request: Request): Promise<string> {
  const guard = (await builtInGuards(request)).find(({ id }) => id === name) ?? (await findCustom(name, request));
  if (request.json) return `${JSON.stringify({ id: name, ...guard })}\n`;
  const paint = painterFor(request.caller);
  if ('id' in guard) return showBuiltInGuard(guard, paint);
  const bundle = attempt(() => readBundle(guard.directory));
  return showCustomGuard(guard, bundle, paint);
}

async function flip(name: string, wanted: GuardLevel | undefined, request: Request): Promise<string> {
  const builtIn = GUARDS.find(({ id }) => id === name);
  const custom = builtIn ? undefined : await findCustom(name, request);
  const level = wanted ?? builtIn?.level ?? 'deny';
  const { root = request.root, hash } = custom ?? {};
  const files = await applySwitches(request.caller.env, [{ name, level, root, hash: request.hash ?? hash }]);
  const pinned = custom && level !== 'off' ? [`Pinned ${custom.directory} at ${hash}.`] : [];
  const lines = [`${name} is set to ${level} in ${files.join(', ')}.`, ...pinned];
  const here = builtIn && root === undefined && (await builtInGuards(request)).find(({ id }) => id === name)?.level;
  if (here && here !== level) lines.push(`In this directory another file holds it at ${here}.`);
  return lines.map((line) => `${printable(line)}\n`).join('');
}

function create(name: string, { caller, root }: Request): string {
  const directory = scaffoldGuard(caller.env, { name, root });
  const enable = ['guard', 'guards', 'enable', name, ...(root === undefined ? ['--user'] : ['--project', root])];
  return `Wrote ${printable(directory)}.\nIt is inert until a person runs: ${printableArgv(enable)}\n`;
}

async function builtInGuards({ caller, root = caller.cwd, policy: file }: Request): Promise<BuiltInGuardStatus[]> {
  const policy = await loadPolicy({ cwd: root, env: caller.env, file: file && caller.resolve(file) });
  caller.err(showWarnings(policy));
  return listBuiltInGuards(policy);
}

async function customGuards({ caller, root, user }: Request): Promise<CustomGuardStatus[]> {
  const all = await listCustomGuards(caller.env, root ?? caller.cwd);
  return user || root !== undefined ? all.filter((guard) => guard.root === root) : all;
}

async function findCustom(name: string, request: Request): Promise<CustomGuardStatus> {
  if (name.startsWith(SELF_PROTECTION)) throw new UsageError("self-protection has no switch; 'guard nap' pauses it");
  const [guard, other] = (await customGuards(request)).filter((each) => each.name === name);
  if (!guard) throw new UsageError(`no guard is named '${name}'; 'guard guards' lists them`);
  if (other) throw new UsageError(`several guards are named '${name}'; choose with --user or --project ROOT`);
  return guard;
}
