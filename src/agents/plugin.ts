// For runtimes that load JavaScript. The plugin only carries each call to `guard hook RUNTIME run` and back.
import type { Reply, ToolCall, Verdict } from './adapter.ts';
import { readCall } from './claude-style.ts';
import type { Fields } from './fields.ts';
import { type Setup, TIMEOUT_SECONDS } from './wiring/parts.ts';

export function readPluginCall(payload: Fields): ToolCall {
  return { ...readCall(payload), canAsk: typeof payload.can_ask === 'boolean' ? payload.can_ask : undefined };
}

export function answerPlugin({ kind, why, rewritten }: Verdict): Reply {
  return { json: { decision: kind, reason: kind === 'pass' ? undefined : why, input: rewritten } };
}

/** A module in which `body` can await `consult(payload)`, which never rejects, and use `SHELL` when supervising. */
export function pluginSource({ argv, shell, marker }: Setup, body: string): string {
  return `// Written by guard, which replaces or removes this file: ${marker}
import { execFile } from 'node:child_process';

const [GUARD, ...ARGS] = ${JSON.stringify(argv)};
const SHELL = ${JSON.stringify(shell)};

function consult(payload) {
  return new Promise((resolve, reject) => {
    const limits = { timeout: ${TIMEOUT_SECONDS * 1000}, maxBuffer: Infinity };
    const child = execFile(GUARD, ARGS, limits, (error, stdout) => (error ? reject(error) : resolve(stdout)));
    child.stdin.on('error', () => {});
    child.stdin.end(JSON.stringify(payload));
  })
    .then(JSON.parse)
    .catch((error) => ({
      decision: 'deny',
      reason: \`guard: blocked a call that it could not judge: \${error.message}. Instead: tell the user.\`,
    }));
}
${body}`;
}
