import { resolve } from 'node:path';
import type { Environment } from '../analysis/types.ts';
import { hostFileSystem } from '../host/file-system.ts';
import { printable } from '../host/terminal-text.ts';
import type { Policy } from '../policy/policy.ts';
import type { Reason } from '../policy/reason.ts';
import type { RuntimeName } from '../programs/runtimes.ts';
import type { Adapter, HookOptions, Reply, Site, ToolCall, Verdict } from './adapter.ts';
import { ancestorsOf } from './ancestors.ts';
import { forgetAsk, noteAsk } from './approvals.ts';
import { CallControls } from './call-controls.ts';
import { type Fields, requireFields } from './fields.ts';
import { type Bench, judge } from './judge.ts';
import { loadAdapter } from './load-adapter.ts';
import { explain } from './messages.ts';
import { ownShell } from './own-programs.ts';
import { rewrite, unwrap } from './rewrite.ts';
import { siteOf } from './site.ts';
import type { Action, CommandAction } from './tools.ts';
import { actionsOfUnlisted } from './unlisted-tools.ts';

/** One start of the hook. Its functions may throw, and the runtime is still answered. */
export interface HookRequest {
  readonly runtime: RuntimeName;
  readonly env: Environment;
  /** The hook's own /proc/PID/status. */
  readonly statusFile: string;
  cwd(): string;
  options(): HookOptions;
  payload(): string;
}

interface Context {
  readonly adapter: Adapter;
  readonly statusFile: string;
  readonly payload: Fields;
  readonly call: ToolCall;
  readonly options: HookOptions;
  readonly site: Site;
  readonly bench: Bench;
  readonly controls: CallControls;
}

/** Answers one tool call in the runtime's own format. Most runtimes carry on after a crash, so a failure blocks. */
export async function answerCall(request: HookRequest): Promise<Reply> {
  const adapter = await loadAdapter(request.runtime);
  const controls = new CallControls(request.runtime, request.env);
  let payload: Fields = {};
  let verdict: Verdict;
  try {
    payload = requireFields(JSON.parse(request.payload()), 'the input');
    verdict = controls.log(await verdictOn(contextOf(request, adapter, payload, controls)), 'judged');
  } catch (error) {
    // The parser's own message quotes the input, which may hold secrets.
    const cause = error instanceof SyntaxError ? 'its input is not JSON' : printable((error as Error).message);
    const why = `guard: blocked a call that it could not judge: ${cause}. Instead: tell the user.`;
    verdict = controls.log({ kind: 'deny', why }, 'failed');
  }
  return adapter.answer(verdict, payload);
}

function contextOf(request: HookRequest, adapter: Adapter, payload: Fields, controls: CallControls): Context {
  const { runtime, env, statusFile } = request;
  const call = adapter.read(payload, env);
  const cwd = call.cwd?.startsWith('/') ? resolve(call.cwd) : resolve(request.cwd(), call.cwd ?? '.');
  const policyAt = (directory: string): Promise<Policy> => controls.policyAt(directory);
  const bench = { cwd, env, fs: hostFileSystem(), policyAt };
  const site = siteOf(runtime, cwd, env);
  return { adapter, statusFile, payload, call, options: request.options(), site, bench, controls };
}

async function verdictOn(context: Context): Promise<Verdict> {
  const { adapter, call, options, bench, controls } = context;
  const actions = actionsOf(context);
  const supervised = new Set<Action>(isSupervising(context) ? actions.filter(isOwnCommand) : []);
  await controls.begin(call, actions, bench.cwd, supervised.size > 0);
  const reasonsOf = new Map<Action, readonly Reason[]>();
  let isAllowed = true;
  for (const action of actions) {
    const result = await judge(action, bench);
    controls.results.push(result);
    const { decision, reasons } = result;
    isAllowed &&= decision === 'allow';
    const isLeftToExec = (reason: Reason): boolean => reason.decision === 'ask' && reason.settledAtExec;
    reasonsOf.set(action, supervised.has(action) ? reasons.filter((reason) => !isLeftToExec(reason)) : reasons);
  }

  const reasons = [...reasonsOf.values()].flat();
  const denials = reasons.filter(({ decision }) => decision === 'deny');
  const commands = actions.filter((action) => 'source' in action);
  for (const { source } of commands) forgetAsk(source, bench.env);
  if (denials.length > 0) return { kind: 'deny', why: explain('denied', denials, bench.env) };

  const isRewriting = adapter.supervision.by === 'rewrite' && supervised.size > 0;
  const rewritten = isRewriting ? rewrite(call.input, commands, options.sandbox) : undefined;
  if (reasons.length === 0) {
    const isApproved = options.approve && isAllowed && (await isFreeOfOwnRules(actions, context));
    return { kind: isApproved ? 'approve' : 'pass', why: 'guard: shown to be harmless', rewritten };
  }
  if (!canAsk(context)) return { kind: 'deny', why: explain('unaskable', reasons, bench.env) };
  for (const command of commands) {
    const asked = reasonsOf.get(command) ?? [];
    if (asked.length > 0) noteAsk(command.source, asked, bench.env, context.statusFile);
  }
  return { kind: 'ask', why: explain('asked', reasons, bench.env), rewritten };
}

function actionsOf({ adapter: { tools }, call: { tool, input } }: Context): Action[] {
  const actions = (Object.hasOwn(tools, tool) && tools[tool]?.(input)) || actionsOfUnlisted(tool, input);
  return actions.map((action) => (isOwnCommand(action) ? { ...action, source: unwrap(action.source) } : action));
}

function canAsk({ adapter, call, statusFile, site }: Context): boolean {
  return (
    call.canAsk ??
    (typeof adapter.canAsk === 'boolean' ? adapter.canAsk : adapter.canAsk(ancestorsOf(statusFile), site.env))
  );
}

function isOwnCommand(action: Action): action is CommandAction {
  return 'source' in action && action.field !== undefined;
}

/** Other settings can outrank the shell that install chose, so that is checked on every call. */
function isSupervising({ adapter: { supervision }, payload, call, options, site }: Context): boolean {
  if (!options.supervise || call.isFixed || supervision.by === 'nothing') return false;
  return supervision.by === 'rewrite' || supervision.shellInUse(site, payload) === ownShell(options.sandbox);
}

/** Only commands are approved: which files a tool may touch unasked is for the runtime to say. */
async function isFreeOfOwnRules(actions: readonly Action[], { adapter, call, site, bench }: Context): Promise<boolean> {
  const rules = await adapter.ownRules?.(site, call).catch(() => undefined);
  if (!rules || actions.length === 0 || !actions.every(isOwnCommand)) return false;
  const underRules = { ...bench, policyAt: async (): Promise<Policy> => rules };
  const rulings = await Promise.all(actions.map((action) => judge(action, underRules)));
  return rulings.every(({ reasons }) => reasons.length === 0);
}
