// What `--sandbox` adds to a call.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { GUARD, guardRun, interleave, setting, show, withServer } from './measure.ts';

const LIMIT_MILLISECONDS = 3;
const FILES_IN_HOME = 40;

export function measure(): void {
  const usualHome = setting.env.HOME;
  // As a person's is: in no temp directory, and with a key that the rules must go around.
  const home = mkdtempSync(fileURLToPath(new URL('../.bench-home-', import.meta.url)));
  mkdirSync(join(home, '.ssh'));
  writeFileSync(join(home, '.ssh/id_ed25519'), '');
  for (let index = 0; index < FILES_IN_HOME; index++) writeFileSync(join(home, `file-${index}`), '');
  setting.env.HOME = home;
  try {
    showAdded('cold', 61);
    withServer(() => showAdded('resident', 201));
  } finally {
    setting.env.HOME = usualHome;
    rmSync(home, { recursive: true });
  }
}

function showAdded(kind: string, rounds: number): void {
  const time = interleave(rounds, { plain: guardRun('true'), sandboxed: [GUARD, 'run', '--sandbox', '--', 'true'] });
  show(
    `ms that --sandbox adds to a ${kind} run`,
    time.sandboxed - time.plain,
    LIMIT_MILLISECONDS,
    `to ${time.plain.toFixed(1)} ms`,
  );
}
