import { resolve } from 'node:path';
import { analyzeTool } from '../analysis/analyze.ts';
import type { AnalyzeOptions, Environment } from '../analysis/types.ts';
import { homeOf } from '../host/directories.ts';
import { singleQuoted } from '../host/terminal-text.ts';
import { type CheckResult, check } from '../policy/check.ts';
import { decide } from '../policy/decide.ts';
import { type Policy, stricter } from '../policy/policy.ts';
import { sceneOf } from '../policy/scene.ts';
import { isWithin } from '../programs/paths.ts';
import type { Action, CommandAction, FileAction } from './tools.ts';

export interface Bench extends AnalyzeOptions {
  /** The session's directory. */
  readonly cwd: string;
  readonly env: Environment;
  policyAt(directory: string): Promise<Policy>;
}

const MCP_TOOL = /^(mcp[_:]|@)/i;

/** The policy's decision on one action of a tool call. */
export async function judge(action: Action, bench: Bench): Promise<CheckResult> {
  return 'source' in action ? judgeCommand(action, bench) : judgeFiles(action, bench);
}

async function judgeCommand({ source, directory = '.', isTyped }: CommandAction, bench: Bench): Promise<CheckResult> {
  const cwd = resolve(bench.cwd, spelledOut(directory, bench.env));
  const policy = await bench.policyAt(cwd);
  if (isTyped) return asTypedText(check(source, withoutDefault(policy), { ...bench, cwd }));
  const there = check(source, policy, { ...bench, cwd });
  if (isWithin(cwd, bench.cwd)) return there;
  // Starting a command elsewhere sheds neither the project's rules nor its protection.
  const ownPolicy = withoutDefault(await bench.policyAt(bench.cwd));
  const fromHere = check(`cd ${singleQuoted(cwd)} || exit\n${source}`, ownPolicy, bench);
  return stricter(there.decision, fromHere.decision) === there.decision ? there : fromHere;
}

/** It may be an answer to a prompt or a line for a REPL, so that being no valid Bash says nothing against it. */
function asTypedText(ruling: CheckResult): CheckResult {
  const reasons = ruling.reasons.filter(({ decision, invocation }) => decision === 'deny' || invocation !== undefined);
  return { ...ruling, decision: reasons[0]?.decision ?? 'delegate', reasons };
}

async function judgeFiles({ name, files }: FileAction, bench: Bench): Promise<CheckResult> {
  const policy = await bench.policyAt(bench.cwd);
  const uses = files.map((use) => ({ ...use, path: spelledOut(use.path, bench.env) }));
  // An allow list need not name the runtime's planners and to-do lists.
  const isBookkeeping = files.length === 0 && !MCP_TOOL.test(name);
  const analysis = analyzeTool(name, uses, bench);
  return { ...decide(isBookkeeping ? withoutDefault(policy) : policy, sceneOf(analysis, bench)), analysis };
}

function withoutDefault(policy: Policy): Policy {
  return policy.default === 'delegate' ? policy : { ...policy, default: 'delegate' };
}

/** File tools take `~`, file URLs and the `@` of a mention. */
function spelledOut(path: string, env: Environment): string {
  if (path.startsWith('file://')) return decodeURIComponent(new URL(path).pathname);
  return path.replace(/^@/, '').replace(/^~(?=\/|$)/, () => homeOf(env));
}
