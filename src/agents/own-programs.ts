import { resolve } from 'node:path';

/** The executables of this installation, whose bundle is `dist/cli/main.cjs`. */
export function ownProgram(name: 'guard' | 'guard-bash'): string {
  return resolve(import.meta.dirname, '../bin', name);
}
