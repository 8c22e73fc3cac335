import { Controls } from '../../host/controls/controls.ts';
import type { Reason } from '../../policy/reason.ts';
import { HOST_FD, type LibraryRequest } from '../../run/library-protocol.ts';
import { runSession } from '../../run/session.ts';
import type { Launcher } from '../../supervisor/launcher.ts';
import { type Caller, launcherOf, UsageError } from '../command.ts';

export const help = "The far end of the library's run(). It is not meant to be typed.";

export async function main(_args: readonly string[], caller: Caller): Promise<number> {
  const launcher = launcherOf(caller);
  const { source, policy, onAsk, approved = [], ...request } = readRequest(launcher);
  const isApproved = ({ id, command }: Reason): boolean =>
    approved.some((each) => each.id === id && each.command === command);
  await runSession(launcher, {
    ...request,
    policy: policy?.host ? { ...policy, host: new Controls({ cwd: caller.cwd, env: caller.env }) } : policy,
    onAsk: onAsk === 'run' ? onAsk : (obstacles) => obstacles.every(isApproved),
    subject: { source: Buffer.from(source) },
    cwd: caller.cwd,
    env: caller.env,
    hostFd: HOST_FD,
    onRecord: (record) => launcher.write(HOST_FD, `${JSON.stringify(record)}\n`),
  });
  return 0;
}

function readRequest(launcher: Launcher): LibraryRequest {
  const chunks: Buffer[] = [];
  while (!chunks.at(-1)?.includes('\n')) {
    const chunk = launcher.read(HOST_FD);
    if (!chunk?.length) throw new UsageError('no request came from the library');
    chunks.push(chunk);
  }
  return JSON.parse(Buffer.concat(chunks).toString());
}
