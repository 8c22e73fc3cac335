import type { Call } from '../../../call.ts';
import type { Conduct } from '../../../conduct.ts';
import type { CommandSpec, Surroundings } from '../../../spec.ts';
import { isKnown, leadingText, showWord, type Word } from '../../../word.ts';
import { group } from '../../shared/traits.ts';
import { configurationHome, knownVariable } from '../../shared/variables.ts';
import { OWN_ARGUMENTS, splitQuoted } from '../../shared/words.ts';
import { Configuration } from '../configuration.ts';
import { discoverRepository } from '../repository.ts';
import { settingFrom } from '../variable-settings.ts';

/** What tells one forge's command-line client from another's. */
export interface Client {
  readonly defaultHost: string;
  /** Variables that name another host, or a repository on one. */
  readonly hostVariables: readonly string[];
  /** Its directory under the user's configuration, and the variable that moves it. */
  readonly directory: readonly [name: string, variable: string];
  /** The variables that name each tool. The configuration file has it under the same key. */
  readonly tools: Readonly<Record<'pager' | 'editor' | 'browser', readonly string[]>>;
}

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

function configurationFile(
  { directory: [name, variable] }: Client,
  file: string,
  surroundings: Surroundings,
): { path: string; text: string } | undefined {
  const base = configurationHome(surroundings);
  const directory = knownVariable(surroundings, variable) ?? (base && `${base}/${name}`);
  const text = directory && surroundings.readFile(`${directory}/${file}`);
  return isKnown(text) ? { path: `${directory}/${file}`, text } : undefined;
}

/** The clients write their settings one to a line, as `key: value`. */
function scalarAt(yaml: string, key: string): string | undefined {
  const line = yaml.split('\n').find((each) => each.trimStart().startsWith(`${key}:`));
  const value = line
    ?.trim()
    .slice(key.length + 1)
    .trim();
  if (value?.startsWith("'")) return value.slice(1, value.lastIndexOf("'")).replaceAll("''", "'");
  return value?.startsWith('"') ? splitQuoted(value)[0] : value?.replace(/(^|\s)#.*/, '');
}

function staysOnOwnForge(client: Client, call: Call, surroundings: Surroundings): boolean {
  const exported = client.hostVariables.flatMap((name) => {
    const value = surroundings.exported(name);
    return value === undefined ? [] : [name.endsWith('REPO') ? hostOfRepository(value) : value];
  });
  const repositories = [...call.values('--repo'), ...(call.subcommands[0] === 'repo' ? call.operands : [])];
  const hosts = [
    ...exported,
    ...call.values('--hostname'),
    ...repositories.map(hostOfRepository),
    ...call.operands.map((operand) => (leadingText(operand).includes('://') ? hostOfUrl(operand) : undefined)),
  ].filter(
    (host): host is Word => ![undefined, client.defaultHost, `api.${client.defaultHost}`].some((own) => own === host),
  );
  if (hosts.length === 0) return true;

  const { cwd, fs } = surroundings;
  const repository = fs && isKnown(cwd) && cwd.startsWith('/') ? discoverRepository(fs, cwd) : undefined;
  const own = new Configuration(surroundings, repository)
    .all(/^remote\..*\.url$/s)
    .map(({ value }) => hostOfUrl(value));
  return hosts.every((host) => own.includes(host));
}

/** Of `[HOST/]OWNER/NAME`, or a URL. */
function hostOfRepository(word: Word): Word | undefined {
  if (!isKnown(word)) return /^[\w-]+\//.test(leadingText(word)) ? undefined : word;
  if (word.includes(':')) return hostOfUrl(word);
  const [first = '', ...rest] = word.split('/');
  return rest.length > 1 && /\.|^localhost$/.test(first) ? first : undefined;
}

/** The word itself, if it shows no host. */
function hostOfUrl(url: Word): Word {
  const pattern = leadingText(url).includes('://')
    ? /^\w+:\/\/(?:[^/@]*@)?([\w.-]+)(?::\d+)?\//
    : /^(?:[^/@]*@)?([\w.-]+):/;
  return pattern.exec(leadingText(url))?.[1] ?? url;
}
