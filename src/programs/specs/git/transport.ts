import type { Effect } from '../../effects.ts';
import { concat, dropLeading, isKnown, leadingText, unknownWord, type Word } from '../../word.ts';
import { afterPrefix, OWN_ARGUMENTS } from '../shared/words.ts';
import { firstOf } from './facilities.ts';
import type { GitProcess } from './process.ts';
import { settingFrom } from './variable-settings.ts';

/** The program at the far end. */
export type Service = 'upload-pack' | 'receive-pack' | 'upload-archive';

type Transport = 'local' | 'ssh' | 'git' | 'ext' | 'helper';

export const ANY_URL: Word = unknownWord('program');

/** True when the word is no URL or path, but the name of one of the repository's remotes. */
export function namesOwnRemote(git: GitProcess, remote: Word): boolean {
  if (!isKnown(remote) || !/^\w[\w.-]*$/.test(remote)) return false;
  return !git.repository || git.configuration.all(`remote.${remote}.url`).length > 0 || !exists(git, remote);
}

function exists(git: GitProcess, path: string): boolean {
  return git.surroundings.fs?.stat(git.absolute(path) ?? '/') !== undefined;
}

/** Predicts what git starts to reach a remote, given by name or URL; without one, to reach any of its remotes. */
export function connect(git: GitProcess, service: Service, remote: Word | undefined, effect: Effect = 'network'): void {
  const given = git.call.value(service === 'receive-pack' ? '--receive-pack' : '--upload-pack');
  const configured = git.configuration.all(service === 'receive-pack' ? /\.receivepack$/ : /^remote\..*\.uploadpack$/s);
  const servers = given === undefined ? configured : [{ value: given }];
  const urls = urlsOf(git, remote);
  const transports = new Set(urls.flatMap(transportsOf));
  const isLocal = transports.size === 1 && transports.has('local');
  if (!isLocal) git.conduct.effects.add(effect);

  for (const server of servers) git.runsLine(server, [ANY_URL]);
  for (const url of urls) {
    const command = afterPrefix(url, /^ext::/);
    if (command !== undefined) git.runsShell({ value: command });
    const path = afterPrefix(url, /^file:\/\//) ?? url;
    if (isLocal && service === 'receive-pack') git.conduct.uses('edit', path, { selective: true });
    if (given !== undefined || !git.surroundings.fs || !transportsOf(url).includes('local')) continue;
    // Git may make the path absolute or add `/.git`, so only a push, whose hooks matter, is held to it.
    git.runsLine({ value: `git-${service}`, origin: 'git' }, [service === 'receive-pack' ? path : ANY_URL]);
  }
  if (transports.has('helper')) git.facilities.add('credentials');
  if (transports.has('ssh')) predictSsh(git);
  if (transports.has('git')) {
    for (const proxy of firstOf(git, 'GIT_PROXY_COMMAND', 'core.gitproxy')) {
      git.runsProgram({ ...proxy, value: isKnown(proxy.value) ? proxy.value.replace(/ for .*/, '') : proxy.value });
    }
  }
}

function predictSsh(git: GitProcess): void {
  const commands = firstOf(git, 'GIT_SSH_COMMAND', 'core.sshcommand');
  for (const command of commands) git.runsShell(command, OWN_ARGUMENTS);
  for (const program of settingFrom(git.surroundings, 'GIT_SSH')) git.runsProgram(program);
  git.conduct.helpers.push('ssh');
}

function urlsOf(git: GitProcess, remote: Word | undefined): Word[] {
  const { configuration } = git;
  const all = configuration.all(/^remote\..*\.(push)?url$/s);
  const named = all.filter(({ key }) => remote === undefined || key.slice(7, key.lastIndexOf('.')) === remote);
  const urls = named.map(({ value }) => value);
  if (urls.length === 0) urls.push(remote === undefined || namesOwnRemote(git, remote) ? ANY_URL : remote);

  const rewritten = configuration.all(/^url\..*\.(push)?insteadof$/s).flatMap(({ key, value }) => {
    const prefix = leadingText(value);
    const matching = urls.filter((url) => leadingText(url).startsWith(prefix));
    return matching.map((url) => concat(key.slice(4, key.lastIndexOf('.')), dropLeading(url, prefix.length)));
  });
  return [...new Set([...urls, ...rewritten])];
}

/** By the rules of "GIT URLS" in git-fetch(1). */
function transportsOf(url: Word): Transport[] {
  const lead = leadingText(url);
  const scheme = /^([a-z][a-z\d+.-]*):(?:\/\/|:)/i.exec(lead)?.[1];
  if (scheme === 'git' || scheme === 'ext') return [scheme];
  if (scheme !== undefined) return [scheme === 'file' ? 'local' : scheme.includes('ssh') ? 'ssh' : 'helper'];
  if (/^[^/]+:/.test(lead)) return ['ssh'];
  return isKnown(url) || lead.includes('/') ? ['local'] : ['local', 'ssh', 'git', 'helper'];
}
