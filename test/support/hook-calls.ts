import { loadAdapter } from '../../src/agents/load-adapter.ts';
import { answerCall } from '../../src/agents/pipeline.ts';
import type { RuntimeName } from '../../src/programs/runtimes.ts';
import { workspace } from './workspace.ts';

/** A workspace whose hook is called in this process. */
export function hookSpace(files: Record<string, string> = {}) {
  const space = workspace({ '.git/HEAD': 'ref: refs/heads/main\n', ...files });
  // biome-ignore lint/suspicious/noExplicitAny: each runtime's reply has its own shape
  const send = (runtime: RuntimeName, payload: unknown, options = {}, env = {}): Promise<any> =>
    answerCall({
      runtime,
      env: { ...space.env, ...env },
      statusFile: '/dev/null',
      cwd: () => space.cwd,
      options: () => options,
      payload: () => (typeof payload === 'string' ? payload : JSON.stringify(payload)),
    });
  const call = async (runtime: RuntimeName, tool: string, input: object, options = {}, env = {}) =>
    send(runtime, (await loadAdapter(runtime)).protocol.call(tool, input, space.cwd), options, env);
  /** Claude Code's `permissionDecision`, or `none`. */
  const decision = async (tool: string, input: object, options = {}, env = {}) =>
    (await call('claude', tool, input, options, env)).json?.hookSpecificOutput.permissionDecision ?? 'none';
  return { ...space, send, call, decision };
}
