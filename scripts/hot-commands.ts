import type { Plugin } from 'esbuild';
import { commands } from '../src/cli/commands.ts';

/** The subcommands that start from the snapshot. */
export const HOT_COMMANDS = Object.keys(commands).filter((name) => commands[name]?.launched || commands[name]?.warmUp);

/** Every byte of a snapshot is paid for in every call, so it leaves out the commands that never start from it. */
export const hotCommandsOnly: Plugin = {
  name: 'hot-commands-only',
  setup(build) {
    build.onResolve({ filter: /^\.\/commands\/[\w-]+\.ts$/ }, ({ path, importer }) => {
      const isHot = HOT_COMMANDS.some((name) => path === `./commands/${name}.ts`);
      return isHot || !importer.endsWith('/src/cli/commands.ts') ? undefined : { path, external: true };
    });
  },
};
