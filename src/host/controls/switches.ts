import { dirname, join } from 'node:path';
import type { Environment } from '../../analysis/types.ts';
import type { PolicyFile } from '../../policy/formats/read-layer.ts';
import type { Guard } from '../../policy/guards/guard.ts';
import { GUARDS } from '../../policy/guards/index.ts';
import { GUARD_LEVELS, type GuardLevel } from '../../policy/policy.ts';
import { inspectGuard } from '../custom-guards/discover.ts';
import { configDirectory, homeOf } from '../directories.ts';
import { existingPolicies } from '../policy/load.ts';
import { withLock } from '../store/lock.ts';
import { replaceFile } from '../store/replace-file.ts';
import { Declined } from './declined.ts';
import { textWithLevels } from './edit-policy.ts';
import { type Activation, type GuardAddress, isSameGuard, readTrust, type Trust, trustFile } from './trust.ts';

/** A change to one guard. For a built-in one, `root` is the project whose file is to hold the level. */
export interface Switch extends GuardAddress {
  readonly level: GuardLevel;
  /** Of the custom bundle as the person reviewed it. Any other bytes are refused. */
  readonly hash?: string;
}

interface Plan {
  /** Of the policy files, by path. */
  readonly texts: ReadonlyMap<string, string>;
  readonly trust: Trust | undefined;
}

/** Checks every change before it makes any. Returns the files that it wrote. */
export async function applySwitches(env: Environment, switches: readonly Switch[]): Promise<string[]> {
  // A trial run finds faults and loads the parsers, which is most of the work, while nobody waits for the lock.
  await planSwitches(env, switches);
  return withLock(env, async () => {
    const { texts, trust } = await planSwitches(env, switches);
    for (const [path, text] of texts) replaceFile(path, text);
    if (trust) trustFile.write(env, trust);
    return [...texts.keys(), ...(trust ? [trustFile.pathIn(env)] : [])];
  });
}

async function planSwitches(env: Environment, switches: readonly Switch[]): Promise<Plan> {
  const levelsByRoot = new Map<string | undefined, Record<string, GuardLevel>>();
  let trust: Trust | undefined;
  for (const change of switches) {
    const builtIn = GUARDS.find(({ id }) => id === change.name);
    if (builtIn) levelsByRoot.set(change.root, { ...levelsByRoot.get(change.root), ...levelFor(builtIn, change) });
    else trust = await withCustomSwitch(env, trust ?? readTrust(env), change);
  }
  const texts = new Map<string, string>();
  for (const [root, levels] of levelsByRoot) {
    const file = policyFileOf(env, root);
    texts.set(file.path, await textWithLevels(file, levels, homeOf(env)));
  }
  return { texts, trust };
}

function levelFor({ id, level: least }: Guard, { level, root }: Switch): Record<string, GuardLevel> {
  if (root !== undefined && GUARD_LEVELS.indexOf(level) < GUARD_LEVELS.indexOf(least)) {
    throw new Declined(`a project can only tighten, so it cannot set ${id} below ${least}; use --user`);
  }
  return { [id]: level };
}

/** Of two files in one place, the later has the last word. */
function policyFileOf(env: Environment, root: string | undefined): PolicyFile {
  const stem = root === undefined ? join(configDirectory(env), 'config') : join(root, '.guard/project');
  return { path: existingPolicies(stem).at(-1) ?? `${stem}.toml`, role: root === undefined ? 'user' : 'project' };
}

async function withCustomSwitch(env: Environment, trust: Trust, change: Switch): Promise<Trust> {
  const { name, root, level } = change;
  const others = trust.guards.filter((guard) => !isSameGuard(guard, change));
  if (level === 'off') return { ...trust, guards: others };
  const { state, hash, manifest, problem } = await inspectGuard(env, change, trust);
  if (!hash || !manifest) throw new Declined(`${name} cannot be enabled: ${problem}`);
  if (state === 'untrusted') throw new Declined(`${root} is not trusted; review it, then run 'guard trust ${root}'`);
  if (hash !== (change.hash ?? hash)) throw new Declined(`${name} has changed since it was reviewed; review it again`);
  const activation: Activation = { name, root, level, hash, ...manifest, searchPath: searchPathOf(env) };
  return { ...trust, guards: [...others, activation] };
}

/** A relative entry would name a directory that a command controls. The scaffold needs a Node. */
function searchPathOf({ PATH = '/usr/local/bin:/usr/bin:/bin' }: Environment): string {
  const directories = PATH.split(':').filter((directory) => directory.startsWith('/'));
  return [...new Set([...directories, dirname(process.execPath)])].join(':');
}
