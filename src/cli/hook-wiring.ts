import type { HookOptions } from '../agents/adapter.ts';
import { install, uninstall } from '../agents/wiring/install.ts';
import { hasProjectWiring, type Target } from '../agents/wiring/plan.ts';
import { statusOf, targetOf, type WiringStatus } from '../agents/wiring/status.ts';
import { printable } from '../host/terminal-text.ts';
import type { RuntimeName } from '../programs/runtimes.ts';
import { expectNoWords, readArguments } from './arguments.ts';
import { type Caller, UsageError } from './command.ts';

const OPTIONS = {
  install: { project: 'flag', approve: 'flag', supervise: 'flag', 'no-supervise': 'flag', sandbox: 'flag' },
  uninstall: { project: 'flag' },
  status: { project: 'flag', json: 'flag' },
} as const;

type Flags = Readonly<Partial<Record<keyof typeof OPTIONS.install | 'json', true>>>;

/** `guard hook RUNTIME install`, `uninstall` and `status`. */
export async function manageWiring(
  runtime: RuntimeName,
  action: string | undefined,
  args: readonly string[],
  caller: Caller,
): Promise<number> {
  if (action !== 'install' && action !== 'uninstall' && action !== 'status') {
    throw new UsageError(`expected install, uninstall, status or run after '${runtime}'`);
  }
  const { options, words } = readArguments(args, OPTIONS[action]);
  const flags: Flags = options;
  expectNoWords(words);
  if (flags.project && !hasProjectWiring(runtime)) throw new UsageError(`${runtime} has no hooks for one project`);
  const target = await targetOf(runtime, flags.project === true, caller);
  const print = (heading: string, details: readonly string[]): void =>
    caller.out(`${runtime}: ${[heading, ...details.map(printable)].join('\n  ')}\n`);

  if (action === 'uninstall') {
    const files = await uninstall(target);
    print(files.length > 0 ? 'uninstalled' : 'not configured', files);
    return 0;
  }
  if (action === 'install') {
    const files = await install(target, hookOptions(flags, target));
    print(files.length > 0 ? 'installed' : 'already current', detailsOf(await statusOf(target)));
    return 0;
  }
  const status = await currentStatus(target, caller);
  if (flags.json) caller.out(`${JSON.stringify(status)}\n`);
  else print(status.state, detailsOf(status));
  return status.state === 'reinstall required' || status.problems.length > 0 ? 1 : 0;
}

/** With no wiring for the user, the project's is what applies here. */
async function currentStatus(target: Target, caller: Caller): Promise<WiringStatus> {
  const status = await statusOf(target);
  if (status.state !== 'not configured' || !hasProjectWiring(target.runtime)) return status;
  const inProject = await statusOf(await targetOf(target.runtime, true, caller));
  return inProject.files.length > 0 ? inProject : status;
}

function hookOptions(flags: Flags, { runtime, adapter: { supervision, ownRules } }: Target): HookOptions {
  const supervise = flags.supervise ?? flags.sandbox;
  if (supervise && flags['no-supervise'])
    throw new UsageError(`give --${flags.sandbox ? 'sandbox' : 'supervise'} or --no-supervise, not both`);
  if (supervise && supervision.by === 'nothing') {
    throw new UsageError(`${runtime} cannot be supervised. ${supervision.note}`);
  }
  if (flags.approve && !ownRules) {
    throw new UsageError(`--approve is not for ${runtime}: its hooks cannot approve, or would overrule your own rules`);
  }
  return {
    approve: flags.approve,
    sandbox: flags.sandbox,
    supervise: supervise ?? (supervision.by === 'shell' && !flags['no-supervise']),
  };
}

export function detailsOf({ files, approves, problems, caveats, fix }: WiringStatus): string[] {
  return [
    ...files,
    ...problems.map((problem) => `Problem: ${problem}`),
    ...(approves ? ['Harmless commands are approved, unless one of your own deny or ask rules matches.'] : []),
    ...caveats,
    ...(fix ? [`Run: ${fix}`] : []),
  ];
}
