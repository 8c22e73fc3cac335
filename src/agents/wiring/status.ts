import { existsSync } from 'node:fs';
import type { Environment } from '../../analysis/types.ts';
import { hostFileSystem } from '../../host/file-system.ts';
import { settingOf } from '../../policy/scene.ts';
import { RUNTIME_NAMES, type RuntimeName, signatureOf } from '../../programs/runtimes.ts';
import type { Adapter, HookOptions } from '../adapter.ts';
import { loadAdapter } from '../load-adapter.ts';
import { siteOf } from '../site.ts';
import { hasProjectWiring, isPending, plan, type Target } from './plan.ts';

export interface WiringStatus {
  readonly runtime: RuntimeName;
  readonly scope: 'user' | 'project';
  readonly state: 'current' | 'not configured' | 'reinstall required' | 'unreadable';
  /** Those that hold guard's wiring. */
  readonly files: readonly string[];
  readonly approves: boolean;
  readonly supervised: boolean;
  readonly sandboxed: boolean;
  /** What keeps the hook from running, each with its fix. */
  readonly problems: readonly string[];
  /** What applies to commands, and what cannot be proved from files. */
  readonly caveats: readonly string[];
  /** The command that makes it current. */
  readonly fix?: string;
}

interface Place {
  readonly cwd: string;
  readonly env: Environment;
}

const REWRITE_COST =
  "the runtime's own allow and deny rules then see `guard-bash -c …` in place of the command, and `cd` and `export` no longer outlast a call";

export async function targetOf(runtime: RuntimeName, isProject: boolean, { cwd, env }: Place): Promise<Target> {
  const { project } = settingOf({ cwd, env, fs: hostFileSystem() });
  return { runtime, adapter: await loadAdapter(runtime), site: siteOf(runtime, project, env), isProject };
}

/** Every runtime, for the user and for the project around `cwd`. */
export async function wiringStatuses(place: Place): Promise<WiringStatus[]> {
  const targets = RUNTIME_NAMES.flatMap((runtime) =>
    (hasProjectWiring(runtime) ? [false, true] : [false]).map((isProject) => targetOf(runtime, isProject, place)),
  );
  return Promise.all(targets.map(async (target) => statusOf(await target)));
}

export async function statusOf(target: Target): Promise<WiringStatus> {
  const { runtime, adapter, site, isProject } = target;
  const scope = isProject ? 'project' : 'user';
  const absent = {
    runtime,
    scope,
    files: [],
    approves: false,
    supervised: false,
    sandboxed: false,
    problems: [],
    caveats: [],
  } as const;
  try {
    const wired = (await plan(target)).filter(({ installed }) => installed !== '');
    if (wired.length === 0) return { ...absent, state: 'not configured', fix: installCommand(target) };
    const installed = wired.map((change) => change.installed).join('\n');
    const flags = signatureOf(runtime).exec(installed)?.[1];
    const options = {
      approve: flags?.includes('--approve') === true,
      supervise: flags?.includes('--supervise') ?? true,
      sandbox: flags?.includes('--sandbox') === true,
    };
    // Any Node that is still there will do.
    const [, quoted, bare] = /(?<=['"])--node=([^'"]+)|--node=(\S+)/.exec(installed) ?? [];
    const node = [quoted ?? bare ?? ''].find(existsSync);
    const changes = await plan(target, options, node);
    const isCurrent = !changes.some(isPending);
    const keepsShell = changes.some((change) => change.keepsShell);
    const supervised = options.supervise && !keepsShell;
    const sandboxed = options.sandbox && supervised;
    return {
      ...absent,
      state: isCurrent ? 'current' : 'reinstall required',
      files: wired.map(({ path }) => path),
      approves: options.approve,
      supervised,
      sandboxed,
      problems: adapter.problems?.(site) ?? [],
      caveats: [
        ...describeSupervision(adapter, supervised, keepsShell),
        ...(sandboxed ? ['Commands run in the sandbox; see guard docs sandbox.'] : []),
        ...adapter.caveats,
        'Files cannot prove that a running session has loaded the hook, or was not started without hooks.',
      ],
      fix: isCurrent ? undefined : installCommand(target, options),
    };
  } catch (error) {
    return { ...absent, state: 'unreadable', problems: [(error as Error).message] };
  }
}

function installCommand({ runtime, adapter, isProject }: Target, options?: HookOptions): string {
  const isDefault = !options || options.supervise === (adapter.supervision.by === 'shell');
  const supervision = !isDefault && (options.supervise ? '--supervise' : '--no-supervise');
  return [
    `guard hook ${runtime} install`,
    isProject && '--project',
    options?.approve && '--approve',
    options?.sandbox ? '--sandbox' : supervision,
  ]
    .filter(Boolean)
    .join(' ');
}

function describeSupervision(
  { supervision: { by, note } }: Adapter,
  supervised: boolean,
  keepsShell: boolean,
): string[] {
  const notes = note ? [note] : [];
  const unsupervised = 'Commands are not supervised: only the static decision applies.';
  if (by === 'rewrite') {
    const cost = supervised
      ? `Commands are rewritten to run under the supervisor: ${REWRITE_COST}.`
      : `${unsupervised} --supervise rewrites them, but ${REWRITE_COST}.`;
    return [cost, ...notes];
  }
  if (supervised) return ['Commands run under the supervisor, with guard-bash as the shell.', ...notes];
  if (keepsShell) return [`${unsupervised} The settings name a shell of your own; remove that and install again.`];
  return [unsupervised, ...(by === 'nothing' ? notes : [])];
}
