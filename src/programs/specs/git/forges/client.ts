import type { Call } from '../../../call.ts';
import type { Conduct } from '../../../conduct.ts';
import type { CommandSpec, Surroundings } from '../../../spec.ts';
import { isKnown, showWord } from '../../../word.ts';
import { group } from '../../shared/traits.ts';
import { OWN_ARGUMENTS, splitQuoted } from '../../shared/words.ts';
import { settingFrom } from '../variable-settings.ts';
import { staysOnOwnForge } from './hosts.ts';
import { type Client, configurationFile, scalarAt } from './settings.ts';

export const reads = (options = ''): CommandSpec => ({ options, harmless: true, effects: ['network:forge'] });
export const changes = (options = ''): CommandSpec => ({ options, effects: ['network'] });
export const sends = (options = '', operands?: string): CommandSpec => ({
  options,
  operands,
  effects: ['network:send'],
});
export const DELETES: CommandSpec = { options: '-y --confirm --yes', effects: ['network', 'forge:delete'] };
export const DELETES_REPOSITORY: CommandSpec = { ...DELETES, effects: ['network', 'forge:delete-repository'] };

/** A command with subcommands, of which any that is not listed may change something on the forge. */
export const resource = (subcommands: Record<string, CommandSpec>): CommandSpec => group(subcommands, changes());

/** An alias or an extension. */
const EXTENSION: CommandSpec = { scope: 'open', syntax: { noOptions: true } };

const DEFAULT_TOOLS = {
  pager: ['less'],
  editor: ['nano', 'vi', 'vim'],
  browser: ['xdg-open', 'x-www-browser', 'www-browser', 'wslview'],
} as const;

/** The spec of a client: its commands, with the checks and tools that all of them share. */
export function clientSpec(client: Client, subcommands: Record<string, CommandSpec>): CommandSpec {
  const finish = (spec: CommandSpec): CommandSpec => ({
    ...spec,
    subcommands:
      spec.subcommands &&
      Object.fromEntries(Object.entries(spec.subcommands).map(([name, each]) => [name, finish(each)])),
    refine(call, conduct, surroundings): void {
      spec.refine?.(call, conduct, surroundings);
      if (spec === EXTENSION) expandAlias(client, call, conduct, surroundings);
      else if (!spec.subcommands) describeCommand(client, call, conduct, surroundings);
    },
  });
  return finish({
    options: '-R --repo=, -h --help, --version',
    syntax: { noAbbreviations: true },
    helpers: ['git', 'ssh'],
    when: { '--help|--version': { harmless: true } },
    subcommands: { ...subcommands, '*': EXTENSION },
  });
}

function describeCommand(client: Client, call: Call, conduct: Conduct, surroundings: Surroundings): void {
  if (conduct.effects.has('network:forge') && !staysOnOwnForge(client, call, surroundings)) {
    conduct.effects.delete('network:forge');
    conduct.effects.add('network');
    conduct.harmless = false;
  }
  // The built-in jq can print the environment, tokens and all.
  if (call.values('--jq').some((filter) => /\$ENV|(?<![\w."$])env\b/.test(showWord(filter)))) conduct.harmless = false;

  const browses = call.has('--web') || call.subcommands.some((name) => name === 'browse' || name === 'login');
  const hasText = call.has('--body', '--body-file', '--description', '--message', '--notes', '--notes-file');
  const composes = /^(create|edit|comment|note|review|merge)$/.test(call.subcommands.at(-1) ?? '') && !hasText;
  if (browses) conduct.harmless = false;
  const file = configurationFile(client, 'config.yml', surroundings);
  for (const tool of ['pager', 'editor', 'browser'] as const) {
    if ((tool === 'browser' && !browses) || (tool === 'editor' && !composes && !call.has('--editor'))) continue;
    const configured = file && scalarAt(file.text, tool);
    const settings = client.tools[tool].flatMap((name) => settingFrom(surroundings, name));
    conduct.helpers.push(...DEFAULT_TOOLS[tool]);
    for (const { value, origin } of configured ? [...settings, { value: configured, origin: file.path }] : settings) {
      const [program, ...args] = isKnown(value) ? splitQuoted(value) : [value];
      if (program === undefined || program === 'cat') continue;
      conduct.runsCommand([program, ...args, ...(tool === 'pager' ? [] : OWN_ARGUMENTS)], { optional: true, origin });
    }
  }
}

function expandAlias(client: Client, call: Call, conduct: Conduct, surroundings: Surroundings): void {
  const [name = ''] = call.subcommands;
  for (const each of ['config.yml', 'aliases.yml']) {
    const file = configurationFile(client, each, surroundings);
    const expansion = file && scalarAt(file.text, name);
    if (!expansion) continue;
    const origin = file.path;
    const words = splitQuoted(expansion).filter((word) => !/^\$\d$/.test(word));
    if (expansion.startsWith('!')) conduct.runsShell(expansion.slice(1), { args: call.operands, origin });
    else if (words[0] !== name)
      conduct.runsCommand([call.program, ...words, ...call.operands], { inProcess: true, origin });
  }
}
