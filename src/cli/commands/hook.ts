import { RUNTIME_NAMES, type RuntimeName } from '../../programs/runtimes.ts';
import { readArguments } from '../arguments.ts';
import { type Caller, inputOf, UsageError } from '../command.ts';

export const help = `
Usage: guard hook RUNTIME install [--project] [--approve] [--supervise | --no-supervise] [--sandbox]
       guard hook RUNTIME uninstall [--project]
       guard hook RUNTIME status [--project] [--json]
       guard hook RUNTIME run

Has a coding agent put its shell, file and MCP calls to guard. The runtime itself calls 'run'.

Runtimes:
  ${RUNTIME_NAMES.join(' ').replace(/(?=.{76})(.{1,75}) /g, '$1\n  ')}

Options:
  --project        use this project's settings instead of the user's
  --approve        skip the runtime's prompt for commands that are shown to be harmless
  --supervise      supervise commands even where they must be rewritten for it
  --no-supervise   leave the runtime's shell alone
  --sandbox        supervise commands, and run them in the sandbox

'status' exits 1 when the wiring is there but stale, unreadable or switched off.

Examples:
  guard hook claude install --approve
  guard hook codex status
`;

export const words = (): readonly string[] => RUNTIME_NAMES;

const MAX_PAYLOAD_BYTES = 32 * 1024 * 1024;

export async function main([name, action, ...args]: readonly string[], caller: Caller): Promise<number> {
  const runtime = RUNTIME_NAMES.find((each) => each === name);
  if (!runtime) {
    const given = name === undefined ? 'no runtime given' : `unknown runtime '${name}'`;
    throw new UsageError(`${given}; expected one of ${RUNTIME_NAMES.join(', ')}`);
  }
  if (action === 'run') return run(runtime, args, caller);
  if ([action, ...args].includes('--help')) {
    caller.out(help.trimStart());
    return 0;
  }
  return (await import('../hook-wiring.ts')).manageWiring(runtime, action, args, caller);
}

async function run(runtime: RuntimeName, args: readonly string[], caller: Caller): Promise<number> {
  const { answerCall } = await import('../../agents/pipeline.ts');
  const { json, stderr, exitCode } = await answerCall({
    runtime,
    env: caller.env,
    statusFile: caller.resolve('/proc/self/status'),
    cwd: () => caller.cwd,
    options: () => readArguments(args, { approve: 'flag', supervise: 'flag', sandbox: 'flag' }).options,
    payload: () => readAll(caller),
  });
  if (json !== undefined) caller.out(`${JSON.stringify(json)}\n`);
  if (stderr !== undefined) caller.err(`${stderr}\n`);
  return exitCode ?? 0;
}

function readAll(caller: Caller): string {
  const chunks: Buffer[] = [];
  let size = 0;
  for (const bytes of inputOf(caller)) {
    size += bytes.length;
    // The rest is still read: a runtime may take a broken pipe for a crash, and carry on.
    if (size <= MAX_PAYLOAD_BYTES) chunks.push(bytes);
  }
  if (size > MAX_PAYLOAD_BYTES) throw new Error('its input is larger than 32 MiB');
  return new TextDecoder().decode(Buffer.concat(chunks));
}
