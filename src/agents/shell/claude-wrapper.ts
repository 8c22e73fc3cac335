import { type PipelineNode, parse, type Word } from 'unbash';
import type { BashStart, Environment } from '../../analysis/types.ts';

const ORIGIN = "Claude Code's shell set-up";
/** The calls by which it reads the environment, and writes its snapshot of the user's functions and aliases. */
const OWN_CALLS = [
  /^(\{ 'eval' .*\} && )?env$/,
  /^\s*(\\builtin echo '[^']*'\s*)?SNAPSHOT_FILE=.*\/shell-snapshots\/snapshot-/,
];
const SAVES_DIRECTORY = /^pwd -P >\| (\/[\w./@+-]*\/claude-[\w-]+-cwd|'\/[^']*\/claude-[\w-]+-cwd')$/;

interface Unwrapped {
  readonly command: string;
  readonly wrapper?: BashStart['wrapper'];
}

/**
 * Takes the agent's own command out of Claude Code's `SET-UP && eval 'COMMAND' < /dev/null && pwd -P >| FILE`.
 * Any other code is the command as it stands.
 */
export function unwrap(code: string, env: Environment): Unwrapped {
  const whole = { command: code };
  // Under another runtime the model writes all of the code, and must gain nothing by giving it these shapes.
  const origin = env.CLAUDECODE && env.CLAUDE_CODE_SHELL ? ORIGIN : undefined;
  if (!code.includes('pwd -P >|')) {
    const isOwnCall = origin !== undefined && OWN_CALLS.some((shape) => shape.test(code));
    return isOwnCall ? { command: '', wrapper: { before: code, after: '', origin } } : whole;
  }
  const { commands, errors } = parse(code);
  const last = commands.at(-1);
  if (errors?.length || last?.command.type !== 'AndOr' || last.background) return whole;
  const [saving, evaluation, setUp] = last.command.commands.toReversed();
  const command = evaluation && evaluatedBy(evaluation, code);
  if (command === undefined || !saving || !SAVES_DIRECTORY.test(code.slice(saving.pos, saving.end))) return whole;
  // The file is the runtime's, so the redirection is left out. `pwd` stays: the command may have made it a function.
  return { command, wrapper: { before: code.slice(0, setUp?.end ?? last.pos), after: 'pwd -P', origin } };
}

function evaluatedBy(node: PipelineNode, code: string): string | undefined {
  if (node.type !== 'Command' || node.name?.value !== 'eval' || node.prefix.length > 0) return undefined;
  if (!node.redirects.every(({ pos, end }) => /^< ?\/dev\/null$/.test(code.slice(pos, end)))) return undefined;
  const words = node.args.filter((word) => word.type === 'Word' && isLiteral(word)) as Word[];
  return words.length === node.args.length ? words.map(({ value }) => value).join(' ') : undefined;
}

/** Bash expands nothing in it. */
function isLiteral({ text, parts }: Word): boolean {
  const isPlain = (bare: string): boolean => /^(\\.|[\w./:=,@%+-])*$/.test(bare);
  if (!parts) return isPlain(text);
  return parts.every((part) => {
    if (part.type === 'DoubleQuoted') return part.parts.every(({ type }) => type === 'Literal');
    return part.type === 'SingleQuoted' || (part.type === 'Literal' && isPlain(part.text));
  });
}
