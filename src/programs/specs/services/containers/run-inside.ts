import type { Call } from '../../../call.ts';
import type { Conduct } from '../../../conduct.ts';
import { normalizePath, resolveWord } from '../../../paths.ts';
import type { Surroundings } from '../../../spec.ts';
import { isKnown, leadingText, type Word } from '../../../word.ts';

/** Images whose entry point is the program that they are named for. */
const TOOL_IMAGE = /(?:^|\/)(terraform|pulumi|kubectl|helm|rclone|restic|flyway|aws)(?:-cli)?(?:[:@]|$)/;

/** The first operand names an image, a container or a service, and the rest are the command. */
export function runInContainer(call: Call, conduct: Conduct, surroundings: Surroundings): void {
  const [target = '', ...command] = call.operands;
  const tool = call.subcommands.includes('exec') ? undefined : TOOL_IMAGE.exec(leadingText(target))?.[1];
  const entry = call.value('--entrypoint') ?? tool;
  const argv = entry ? [entry, ...command] : command.slice(command[0] === '--' ? 1 : 0);
  if (!namesWork(argv, surroundings)) return;
  const mounts = bindMounts(call, surroundings.cwd);
  const workdir = call.value('--workdir');
  conduct.runsCommand(
    argv.map((word) => onHost(word, mounts)),
    { remote: true, environment: 'unknown', cwd: workdir && onHost(workdir, mounts) },
  );
}

/** False for options to an entry point that only the image knows, and for a shell that a person will type into. */
export function namesWork([program = '', ...args]: readonly Word[], { stdin }: Surroundings): boolean {
  const isPrompt = /(^|\/)(ba|da|a|z)?sh$/.test(leadingText(program)) && args.length === 0 && stdin === undefined;
  return !isPrompt && !leadingText(program).startsWith('-');
}

/** Host directories by where they appear inside. */
function bindMounts(call: Call, cwd: Word): Map<string, string> {
  const mounts = new Map<string, string>();
  for (const { name, value } of call.options) {
    if (!isKnown(value) || (name !== '--volume' && name !== '--mount')) continue;
    const field = (keys: string): string | undefined => new RegExp(`(?:^|,)(?:${keys})=([^,]*)`).exec(value)?.[1];
    const [source, inside] =
      name === '--volume' ? value.split(':') : [field('src|source'), field('dst|destination|target')];
    const host = source && /^[./]/.test(source) ? resolveWord(cwd, source) : undefined;
    if (inside && isKnown(host)) mounts.set(normalizePath(inside), host);
  }
  return mounts;
}

/** Paths below a bind mount are the host's files, so they are judged under the host's names. */
function onHost(word: Word, mounts: ReadonlyMap<string, string>): Word {
  if (!isKnown(word) || mounts.size === 0) return word;
  const longestFirst = [...mounts].sort(([left], [right]) => right.length - left.length);
  return word.replace(/(?<=^|[\s='">])\/[^\s'";&|)]*/g, (path) => {
    const mount = longestFirst.find(([inside]) => path === inside || path.startsWith(`${inside}/`));
    return mount ? normalizePath(`${mount[1]}/${path.slice(mount[0].length)}`) : path;
  });
}
