import type { Call } from '../../../call.ts';
import type { Conduct } from '../../../conduct.ts';
import { baseName, baseNameOfWord } from '../../../paths.ts';
import { readArgv } from '../../../read-argv.ts';
import type { ProgramSpec, Surroundings } from '../../../spec.ts';
import { isKnown, showWord, trailingText, type Word } from '../../../word.ts';
import { inDirectory, isDirectory } from '../../shared/places.ts';
import { OWN_ARGUMENTS } from '../../shared/words.ts';
import { runLocalCommands, SSH } from './ssh.ts';

/** `host:path` or a URL: a colon comes before any slash. */
export function isRemotePath(path: Word): boolean {
  return /^[^/]+:/.test(showWord(path));
}

/** Copies the sources to the last path, where any of them may be on another machine. */
export function transfer(
  paths: readonly Word[],
  recursive: boolean,
  conduct: Conduct,
  surroundings: Surroundings,
): void {
  const destination = paths.at(-1);
  if (paths.some(isRemotePath)) conduct.effects.add('network');
  if (destination === undefined || paths.length < 2) return;
  if (isRemotePath(destination)) conduct.effects.add('network:send');
  const looksLikeDirectory = /(^|\/)\.{0,2}$/.test(showWord(destination));
  const intoDirectory = paths.length > 2 || looksLikeDirectory || isDirectory(destination, surroundings);
  for (const source of paths.slice(0, -1)) {
    const local = isRemotePath(source) ? undefined : source;
    if (local !== undefined && local !== '-') conduct.uses('read', local, { recursive });
    if (isRemotePath(destination) || destination === '-') continue;
    conduct.uses('write', intoDirectory ? placeOf(source, destination) : destination, { copyOf: local });
  }
}

export function copyTrees(call: Call, conduct: Conduct, surroundings: Surroundings): void {
  transfer(call.operands, true, conduct, surroundings);
}

/** Where a source lands in a directory. A trailing slash stands for its contents. */
function placeOf(source: Word, directory: Word): Word {
  if (/(\/\.?|^\.|:)$/.test(trailingText(source))) return directory;
  const name = baseNameOfWord(isKnown(source) ? source.replace(/^[^/]*:/, '') : source);
  return inDirectory(directory, name);
}

const SCP: ProgramSpec = {
  name: 'scp',
  options: '-r, -p, -q, -v, -C, -3, -O, -c=, -D=program, -F=, -i=, -J=, -l=, -o=, -P=, -S=program, -X=',
  helpers: ['ssh', 'cp'],
  refine(call, conduct, surroundings): void {
    transfer(call.operands, call.has('-r'), conduct, surroundings);
    runLocalCommands(call, conduct, surroundings);
  },
};

const SFTP: ProgramSpec = {
  name: 'sftp|ftp|lftp|tftp|smbclient',
  options: '-b=read, -B=, -c=, -e=, -F=, -i=, -J=, -l=, -o=, -P=, -R=, -S=program, -s=, -u=, -X=',
  effects: ['network', 'network:send'],
  // Their command languages all have `!`.
  scope: 'open',
  refine(call, conduct, surroundings): void {
    runLocalCommands(call, conduct, surroundings);
    const script = [surroundings.stdin, call.value('-c'), call.value('-e')].filter(isKnown).join('\n');
    for (const [, flags, path = ''] of script.matchAll(/(?:^|;)[ \t]*(?:m|re)?put((?: +-\w+)*) +["']?([^\s;"']+)/gm)) {
      conduct.uses('read', path, { recursive: /r/i.test(flags ?? '') });
    }
  },
};

const RSYNC: ProgramSpec = {
  name: 'rsync',
  options: `--help, -a --archive, -r --recursive, -n --dry-run, --no-d --no-dirs, -v --verbose, -z --compress, -q --quiet, -u --update,
    -h --human-readable, -R --relative, -d --dirs, -P, --progress, --partial, --list-only, --daemon, --server,
    --del --delete, --delete-before, --delete-during, --delete-delay, --delete-after, --delete-excluded,
    --delete-missing-args, --remove-sent-files --remove-source-files, -e --rsh=, --rsync-path=, -f --filter=,
    --exclude=, --include=, --exclude-from=read, --include-from=read, --files-from=read, --log-file=edit,
    --write-batch=write, --read-batch=read, --password-file=, -T --temp-dir=, -B --block-size=, -M --remote-option=,
    -@ --modify-window=, --backup-dir=, --suffix=, --chmod=, --chown=, --usermap=, --groupmap=, --max-delete=,
    --max-size=, --min-size=, --partial-dir=, --timeout=, --contimeout=, --compare-dest=, --copy-dest=, --link-dest=,
    --compress-level=, --skip-compress=, --address=, --port=, --sockopts=, --info=, --debug=, --out-format=,
    --log-file-format=, --bwlimit=, --protocol=, --iconv=, --config=`,
  syntax: { noAbbreviations: true },
  when: { '--dry-run|--list-only': { inert: true }, '--daemon': { effects: ['network:listen'], scope: 'open' } },
  refine(call, conduct, surroundings): void {
    if (call.has('--server')) return;
    const recursive = call.has('--archive', '--recursive');
    transfer(call.operands, recursive, conduct, surroundings);
    if (call.has('--exclude', '--exclude-from', '--filter', '--files-from')) {
      conduct.files = conduct.files.map((use) => (use.recursive ? { ...use, selective: true } : use));
    }
    deleteWhileSyncing(call, conduct, recursive);
    if (call.operands.some((path) => !isKnown(path) || isRemotePath(path)))
      startRemoteShell(call, conduct, surroundings);
    const remoteProgram = call.value('--rsync-path');
    if (remoteProgram !== undefined) conduct.runsShell(remoteProgram, { remote: true, ownStdin: true });
  },
};

function deleteWhileSyncing(call: Call, conduct: Conduct, recursive: boolean): void {
  const sources = call.operands.slice(0, -1);
  const destination = call.operands.at(-1);
  if (destination === undefined) return;
  if (call.has('--remove-source-files')) {
    for (const path of sources) if (!isRemotePath(path)) conduct.uses('delete', path, { recursive, moved: true });
  }
  if (!call.options.some(({ name }) => name.startsWith('--delete'))) return;
  if (isRemotePath(destination)) conduct.effects.add('storage:delete');
  else for (const source of sources) conduct.uses('delete', placeOf(source, destination), { recursive: true });
}

/** rsync splits `--rsh` into words itself, with quotes but no escapes, and adds the host and its own command. */
function startRemoteShell(call: Call, conduct: Conduct, surroundings: Surroundings): void {
  const shell = call.value('--rsh') ?? surroundings.exported('RSYNC_RSH') ?? 'ssh';
  const words = (showWord(shell).match(/(?:[^\s"']|"[^"]*"|'[^']*')+/g) ?? []).map((word) =>
    word.replace(/(["'])(.*?)\1/g, '$2'),
  );
  if (baseName(words[0] ?? '') === 'ssh') {
    conduct.helpers.push('ssh');
    runLocalCommands(readArgv('ssh', SSH, words).call, conduct, surroundings);
  } else {
    conduct.runsCommand([...(isKnown(shell) ? words : [shell]), ...OWN_ARGUMENTS], { ownStdin: true });
  }
  const inherited = surroundings.env('RSYNC_RSH');
  if (isKnown(inherited) && shell === 'ssh') conduct.scope = 'open';
}

export const TRANSFER_TOOLS: readonly ProgramSpec[] = [SCP, SFTP, RSYNC];
