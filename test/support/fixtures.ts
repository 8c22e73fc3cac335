import { execFileSync } from 'node:child_process';
import { chmodSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll } from 'vitest';

/** A directory of fixtures that were cross-compiled for a machine with no compiler. */
export const { PREBUILT_FIXTURES } = process.env;

/** Compiles test/supervisor/fixtures/NAME.c for one test file, where any user may run it, and returns its path. */
export function compileFixture(name: string) {
  if (PREBUILT_FIXTURES) return join(PREBUILT_FIXTURES, name);
  const directory = mkdtempSync(join(tmpdir(), 'guard-fixture-'));
  chmodSync(directory, 0o755);
  afterAll(() => rmSync(directory, { recursive: true }));
  const source = fileURLToPath(new URL(`../supervisor/fixtures/${name}.c`, import.meta.url));
  execFileSync('cc', ['-static', '-pthread', '-w', source, '-o', join(directory, name)]);
  return join(directory, name);
}
