import type { Shell } from '../shell.ts';

const SYSTEM_DIRECTORY =
  /^\/(usr|s?bin|lib(32|64)?|opt|snap|nix\/store|run\/current-system|etc\/alternatives|home\/linuxbrew)(\/|$)/;
const WORK_DIRECTORY = /^\/(usr\/src|opt\/(app|project|src|build))(\/|$)/;
const TOOL_DIRECTORY =
  /\/(\.(cargo|rustup|local|nvm|pyenv|rbenv|asdf|volta|bun|deno|fnm|sdkman|npm-global|nix-profile|conda|linuxbrew|claude\/rm-guard)|go\/bin|(mini|ana)(conda|forge)3?)\//;

/** Who put a program's file where it is, going by its path. */
export function placeOf(shell: Shell, path: string): 'system' | 'user' | 'local' {
  if (path.startsWith('/usr/bin/')) return 'system';
  if (!isInSystem(path)) return isInToolDirectory(shell, path) ? 'user' : 'local';
  // A project may be checked out under /opt or /usr/src.
  const { cwd } = shell.session.options;
  const isInProject = cwd !== undefined && /^\/(opt|usr\/local\/src)\/./.test(cwd) && path.startsWith(`${cwd}/`);
  return WORK_DIRECTORY.test(path) || isInProject ? 'local' : 'system';
}

export function isInSystem(path: string): boolean {
  return SYSTEM_DIRECTORY.test(path);
}

/** Tools are often installed in another account's home, or used under a changed `HOME`. */
function isInToolDirectory(shell: Shell, path: string): boolean {
  const match = TOOL_DIRECTORY.exec(path);
  if (!match) return false;
  const home = path.slice(0, match.index);
  return home === shell.session.options.env?.HOME || /^(\/root|\/home\/[^/]+)$/.test(home);
}
