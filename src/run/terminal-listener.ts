import type { Environment } from '../analysis/types.ts';
import type { Launcher } from '../supervisor/launcher.ts';
import { tellCaller } from '../supervisor/supervise.ts';
import { describeObstacle, describeRefusal, pointToLog } from './messages.ts';
import type { RunRecord } from './records.ts';

/** Returns the function that puts one `guard:` line on the caller's stderr for each refusal or notice. */
export function terminalListener(launcher: Launcher, env: Environment): (record: RunRecord) => void {
  let last = { pid: 0, line: '' };
  return (record) => {
    if (record.type === 'start' && record.obstacles[0]) {
      launcher.write(2, `guard: ${describeObstacle(record.obstacles[0], env)}${pointToLog(record.logId)}\n`);
    }
    if (record.type === 'notice') tellCaller(launcher, `guard: ${record.message}\n`);
    if (record.type !== 'exec' || !record.refusal) return;
    const line = `guard: ${describeRefusal(record.argv, record.refusal, env)}`;
    // Python goes on down PATH after a refusal, and finds the same program under /bin and /usr/bin.
    if (record.pid !== last.pid || line !== last.line) tellCaller(launcher, `${line}${pointToLog(record.logId)}\n`);
    last = { pid: record.pid, line };
  };
}
