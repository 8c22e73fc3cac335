import type { Environment } from '../analysis/types.ts';
import type { Launcher } from '../supervisor/launcher.ts';
import { tellCaller } from '../supervisor/supervise.ts';
import { describeObstacle, describeRefusal } from './messages.ts';
import type { RunRecord } from './records.ts';

/** Returns the function that puts one `guard:` line on the caller's stderr for each refusal or notice. */
export function terminalListener(launcher: Launcher, env: Environment): (record: RunRecord) => void {
  let last = { pid: 0, line: '' };
  return (record) => {
    const [obstacle] = record.type === 'start' ? record.obstacles : [];
    if (obstacle) launcher.write(2, `guard: ${describeObstacle(obstacle, env)}\n`);
    if (record.type === 'notice') tellCaller(launcher, `guard: ${record.message}\n`);
    if (record.type !== 'exec' || !record.refusal) return;
    const line = `guard: ${describeRefusal(record.argv, record.refusal, env)}\n`;
    // Python goes on down PATH after a refusal, and finds the same program under /bin and /usr/bin.
    if (record.pid !== last.pid || line !== last.line) tellCaller(launcher, line);
    last = { pid: record.pid, line };
  };
}
