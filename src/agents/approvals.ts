// How `guard-bash` learns that a person approved an ask at the runtime's prompt. The hook leaves a note when it
// raises the prompt, and the runtime starts the command only on a yes. Nothing travels with the command itself.
import { mkdirSync, readdirSync, readFileSync, rmSync, unlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Environment } from '../analysis/types.ts';
import { digestOf } from '../host/digest.ts';
import { stateDirectory } from '../host/directories.ts';
import { attempt, statOf } from '../host/regular-file.ts';
import type { Reason } from '../policy/reason.ts';
import { valueAt } from './fields.ts';

/** A prompt may wait for a working day. */
const LIFETIME_MS = 8 * 3_600_000;

/** Records that the hook which `statusFile` describes is putting these asks to a person. */
export function noteAsk(command: string, reasons: readonly Reason[], env: Environment, statusFile: string): void {
  // Without the note the command is refused, with its reason, after the prompt.
  attempt(() => {
    // A supervised script can call the hook too, and nobody sees its answer.
    if (tracerIn(statusFile) > 0) return;
    mkdirSync(notesDirectory(env), { recursive: true, mode: 0o700 });
    const note = { version: 1, asked: reasons.map(({ id }) => id) };
    writeFileSync(notePath(command, env), JSON.stringify(note), { mode: 0o600, flag: 'wx' });
  });
}

/** Called on every command that the hook sees, so that neither a declined ask nor a planted note can serve it. */
export function forgetAsk(command: string, env: Environment): void {
  const directory = notesDirectory(env);
  const notes = statOf(directory) ? readdirSync(directory).map((name) => join(directory, name)) : [];
  if (notes.length === 0) return;
  for (const path of [notePath(command, env), ...notes.filter(isExpired)]) rmSync(path, { force: true });
}

/** Whether a person was asked about all the obstacles to the command of process `caller`. True once for each prompt. */
export function takeApproval(command: string, obstacles: readonly Reason[], env: Environment, caller: number): boolean {
  // A runtime starts its shell untraced. Any other caller is some agent's command, which no prompt preceded.
  if (tracerIn(`/proc/${caller}/status`) !== 0) return false;
  const path = notePath(command, env);
  if (isExpired(path)) return false;
  const asked = attempt(() => {
    const note: unknown = JSON.parse(readFileSync(path, 'utf8'));
    // Of two that read it, only one can remove it.
    unlinkSync(path);
    return valueAt(note, 'version') === 1 && valueAt(note, 'asked');
  });
  return Array.isArray(asked) && obstacles.every(({ id, decision }) => decision === 'ask' && asked.includes(id));
}

function tracerIn(statusFile: string): number {
  return Number(/^TracerPid:\s*(\d+)$/m.exec(readFileSync(statusFile, 'latin1'))?.[1]);
}

function isExpired(path: string): boolean {
  return Date.now() - (statOf(path)?.mtimeMs ?? 0) > LIFETIME_MS;
}

function notesDirectory(env: Environment): string {
  return join(stateDirectory(env), 'asks');
}

function notePath(command: string, env: Environment): string {
  return join(notesDirectory(env), digestOf(command.trim()));
}
