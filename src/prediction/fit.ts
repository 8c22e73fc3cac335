import type { Invocation } from '../analysis/types.ts';
import { fitsWord, fitsWords } from '../programs/match.ts';
import { directoryName } from '../programs/paths.ts';
import { concat, isKnown, piecesOf, replaceMarker, unknownWord, type Word } from '../programs/word.ts';
import { afterFailures } from './failed-outputs.ts';
import { isInstalled } from './provenance.ts';
import type { Sighting } from './sighting.ts';

const POSIX_SHELLS = new Set(['sh', 'bash', 'dash', 'ash']);

/** True when the exec has the predicted words and path. Whether the file there is the predicted one is asked apart. */
export function fits(predicted: Invocation, seen: Sighting): boolean {
  if (fitsExactly(predicted, seen)) return true;
  for (const argv of afterFailures(predicted.argv)) if (fitsExactly({ ...predicted, argv }, seen)) return true;
  return false;
}

function fitsExactly(predicted: Invocation, seen: Sighting): boolean {
  if (predicted.implied) return fitsImpliedShell(predicted, seen);
  const [command = '', ...args] = predicted.argv;
  return fitsPath(command, predicted, seen) && fitsArgv0(command, predicted, seen) && fitsWords(args, seen.args);
}

function fitsImpliedShell({ argv }: Invocation, seen: Sighting): boolean {
  const { program, identity } = seen.subject;
  const isShell =
    POSIX_SHELLS.has(program) || identity.file === seen.fs.realPath(seen.environment.variables.SHELL ?? '/');
  if (!isShell || !isInstalled(identity)) return false;
  const code = codeOf(argv);
  const realCode = codeOf(seen.exec.argv);
  return code !== undefined && realCode !== undefined && fitsWord(asSent(code), realCode);
}

/** The code as its program may send it: with the arguments written into it, and more text after it. */
function asSent(code: Word): Word {
  const any = unknownWord('program');
  const bare = isKnown(code) ? code.replace(/ "\$@"$/, '') : code;
  return concat(replaceMarker(replaceMarker(bare, '"$@"', any), '"$1"', any), any);
}

/** glibc's `system` puts `--` after `-c`. */
function codeOf<Text extends Word>(argv: readonly Text[]): Text | undefined {
  const option = argv.indexOf('-c' as Text);
  return option < 0 ? undefined : argv[option + (argv[option + 1] === '--' ? 2 : 1)];
}

function fitsPath(command: Word, { identity, program }: Invocation, seen: Sighting): boolean {
  if (piecesOf(command).some((piece) => typeof piece === 'string' && piece.includes('/'))) {
    if (isKnown(command)) return seen.isAt(command);
    return [seen.exec.argv[0] ?? '', seen.exec.path].some((text) => seen.isAt(text) && fitsWord(command, text));
  }
  if (!fitsWord(command, seen.name)) return false;
  const real = seen.subject;
  if (!identity.searchPath || identity.searchPath.includes(directoryName(seen.path))) return true;
  // Programs such as git and sudo put system directories of their own on the PATH.
  return real.identity.file === identity.file || (real.identity.place === 'system' && real.program === program);
}

function fitsArgv0(command: Word, { argv0 }: Invocation, seen: Sighting): boolean {
  const actual = seen.exec.argv[0] ?? '';
  if (argv0 !== undefined) return fitsWord(argv0, actual);
  return fitsWord(command, actual) || actual === seen.name || seen.isAt(actual);
}
