import { resolve } from 'node:path';

/** The executables of this installation, whose bundle is `dist/cli/main.cjs`. */
export function ownProgram(name: 'guard' | 'guard-bash' | 'guard-bash-sandbox'): string {
  return resolve(import.meta.dirname, '../bin', name);
}

export function ownShell(isSandboxed: boolean | undefined): string {
  return ownProgram(isSandboxed ? 'guard-bash-sandbox' : 'guard-bash');
}
