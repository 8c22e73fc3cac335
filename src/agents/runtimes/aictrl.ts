import type { Adapter } from '../adapter.ts';
import { adapter as opencode, pluginFile } from './opencode.ts';

const USE_SHELL = `
  if (SHELL) process.env.SHELL = SHELL;
  shell = process.env.SHELL;`;

/** A fork of opencode that takes its shell from `SHELL` alone. */
export const adapter: Adapter = {
  ...opencode,
  wiring: (setup) => [pluginFile(setup, '.aictrl', USE_SHELL)],
  caveats: [],
};
