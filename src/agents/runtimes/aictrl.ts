import type { RuntimeFacts } from '../../programs/runtime-facts.ts';
import type { Adapter } from '../adapter.ts';
import { adapter as opencode, pluginFile } from './opencode.ts';

export const facts: RuntimeFacts = {
  programs: ['aictrl'],
  directory: '.config/aictrl',
  movedBy: ['XDG_CONFIG_HOME', '/aictrl'],
  userFiles: ['plugins'],
  projectFiles: ['.aictrl/plugins'],
  skipVariables: ['AICTRL_DISABLE_PROJECT_CONFIG'],
};

const USE_SHELL = `
  if (SHELL) process.env.SHELL = SHELL;
  shell = process.env.SHELL;`;

/** A fork of opencode that takes its shell from `SHELL` alone. */
export const adapter: Adapter = {
  ...opencode,
  wiring: (setup) => [pluginFile(setup, '.aictrl', USE_SHELL)],
  caveats: [],
};
