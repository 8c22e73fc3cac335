import type { Call } from '../../../call.ts';
import type { Surroundings } from '../../../spec.ts';
import { isKnown, leadingText, type Word } from '../../../word.ts';
import { Configuration } from '../configuration.ts';
import { discoverRepository } from '../repository.ts';
import type { Client } from './settings.ts';

/** True when every host that the call names is the client's default, or that of one of the project's remotes. */
export function staysOnOwnForge(client: Client, call: Call, surroundings: Surroundings): boolean {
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
    (host): host is Word => host !== undefined && host !== client.defaultHost && host !== `api.${client.defaultHost}`,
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
