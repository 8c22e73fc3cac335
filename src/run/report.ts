import { appendFileSync, closeSync, constants, fchmodSync, fstatSync, openSync } from 'node:fs';
import type { Environment, Finding } from '../analysis/types.ts';
import { Masker } from '../host/mask.ts';
import type { Reason } from '../policy/reason.ts';
import type { RunRecord } from './records.ts';

const PRIVATE = 0o600;

interface Report {
  /** As a line of JSON, with its secrets masked. */
  write(record: RunRecord): void;
  close(): void;
}

export function openReport(path: string, env: Environment): Report {
  let masker = new Masker(env);
  const fd = explainingFailure(() => {
    const opened = openSync(
      path,
      constants.O_WRONLY | constants.O_CREAT | constants.O_TRUNC | constants.O_APPEND | constants.O_NOCTTY,
      PRIVATE,
    );
    // The mode given to `open` does not apply to a file that exists.
    if (fstatSync(opened).isFile()) fchmodSync(opened, PRIVATE);
    return opened;
  });
  return {
    write(record): void {
      if (record.type === 'start') masker = new Masker(env, [record.command].flat().join(' '));
      explainingFailure(() => appendFileSync(fd, `${JSON.stringify(masked(record, masker))}\n`));
    },
    close: () => closeSync(fd),
  };
}

function explainingFailure<Result>(call: () => Result): Result {
  try {
    return call();
  } catch (cause) {
    throw new Error(`cannot write the report: ${(cause as Error).message}`, { cause });
  }
}

function masked(record: RunRecord, masker: Masker): RunRecord {
  const maskFinding = (finding: Finding): Finding => ({ ...finding, message: masker.text(finding.message) });
  const maskReason = (reason: Reason): Reason => ({
    ...reason,
    command: masker.text(reason.command),
    message: masker.text(reason.message),
  });
  if (record.type === 'start') {
    const { command, findings, obstacles, prediction } = record;
    const shown = typeof command === 'string' ? masker.text(command) : masker.argv(command);
    return {
      ...record,
      command: shown,
      findings: findings.map(maskFinding),
      obstacles: obstacles.map(maskReason),
      prediction: prediction?.map((program) => ({ ...program, argv: masker.argv(program.argv) })),
    };
  }
  if (record.type !== 'exec') return record;
  const { argv, refusal, finding } = record;
  return {
    ...record,
    argv: masker.argv(argv),
    refusal: refusal && { ...refusal, why: masker.text(refusal.why), instead: masker.text(refusal.instead) },
    finding: finding && maskFinding(finding),
  };
}
