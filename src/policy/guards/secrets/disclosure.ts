import type { FileTouch, Invocation } from '../../../analysis/types.ts';
import { isKnown, showWord } from '../../../programs/word.ts';
import { consumersIn, textOf } from '../flows.ts';
import type { Scene } from '../guard.ts';
import { setOf } from '../names.ts';
import { oncePer } from '../once-per.ts';
import { has } from '../options.ts';
import { assignedIn } from '../variables.ts';

/** Programs that put a secret to its intended use, or tell only a fact about it. */
const DISCREET = setOf(`
  source . dotenv direnv ssh-add ssh-keygen ssh-copy-id keytool wc file cmp du stat cksum md5sum b2sum shasum
  sha1sum sha224sum sha256sum sha384sum sha512sum
`);
/** They show the file that they change. */
const EDITORS = setOf('vi vim nvim view ex vimdiff nano pico emacs ed micro hx joe');
const SEARCHERS = setOf('grep egrep fgrep rg ag');
const QUIET_SEARCH = /^--(quiet|count|files-with(out)?-match(es)?)$/;
/** Options whose file the program uses to set itself up or to log in. */
const SETUP_OPTION = /env-?file|identity|key|cert|config|netrc|credentials|var-file|^-[iF]$/i;

const SECRET_VARIABLE =
  /(^|_)(TOKEN|SECRET|PASSWORD|PASSWD|(API|SECRET|ACCESS|PRIVATE)_?KEY|ACCESS_KEY_ID)$|^(PGPASSWORD|MYSQL_PWD|DATABASE_URL)$/;

/** `$NAME`, `${NAME}` or `${NAME:-…}`. */
const EXPANSION = /\$(?:(\w+)|\{(\w+)(?:\}|:?[-=?]))/g;

/** The files that the invocation reads in order to pass on what is in them. */
export function disclosedFiles(invocation: Invocation): readonly FileTouch[] {
  const { files, program, options } = invocation;
  const read = files.filter(
    ({ access, redirect }) => access === 'read' || (access === 'edit' && !redirect && EDITORS.has(program)),
  );
  if (read.length === 0 || !revealsInput(invocation)) return [];
  const setUp = options.filter(({ name, value }) => value !== undefined && SETUP_OPTION.test(name));
  if (setUp.length === 0) return read;
  const paths = new Set(setUp.map(({ value }) => value));
  return read.filter(({ path }) => !paths.has(path));
}

export function revealsInput({ program, options, operands }: Invocation): boolean {
  if (SEARCHERS.has(program)) return !options.some(({ name }) => QUIET_SEARCH.test(name));
  // The usual ways to list the names in an env file without their values.
  if (program === 'sed') return !operands.some((word) => isKnown(word) && /^s(.)=\.\*\$?\1[^&\\]*\1g?$/.test(word));
  if (program === 'cut')
    return (
      options
        .map(({ value }) => value)
        .sort()
        .join(' ') !== '1 ='
    );
  return !DISCREET.has(program);
}

/** It prints the value of a variable that holds a credential by convention. */
export function printsSecretVariable(invocation: Invocation, scene: Scene): boolean {
  const { program, variables, argv } = invocation;
  if (program === 'printenv' || (program === 'declare' && argv[1] === '-p'))
    return argv.some((name) => isKnown(name) && SECRET_VARIABLE.test(name));
  if (program === 'printf' ? argv[1] === '-v' : program !== 'echo' && program !== 'cat') return false;
  return variables.length > 0 && expandsSecret(textOf(invocation), variables, scene);
}

/** `${#NAME}` and `${NAME:+set}` give nothing away, nor does a value that the command itself assigns. */
export function expandsSecret(text: string, variables: readonly string[], scene: Scene): boolean {
  return [...text.matchAll(EXPANSION)].some(([, bare, braced]) => {
    const name = bare ?? braced ?? '';
    return variables.includes(name) && SECRET_VARIABLE.test(assignedIn(scene).get(name) ?? name);
  });
}

/** The ids of the invocations whose output is shown, as it is or through filters. */
export const shownIn = oncePer((scene: Scene): ReadonlySet<number> => {
  const consumers = consumersIn(scene);
  const shown = new Set<number>();
  for (const invocation of scene.analysis.invocations.toReversed()) {
    const next = consumers[invocation.id] ?? [];
    const isShown =
      next.length === 0
        ? !invocation.files.some(savesOutput)
        : next.some((filter) => shown.has(filter.id) && isFilter(filter));
    if (isShown) shown.add(invocation.id);
  }
  return shown;
});

function isFilter(invocation: Invocation): boolean {
  return (invocation.harmless || invocation.program === 'tee') && revealsInput(invocation);
}

function savesOutput({ redirect, access, resolved }: FileTouch): boolean {
  return redirect === true && access !== 'read' && !showWord(resolved).startsWith('/dev/');
}

/** A search that lets through only variables which are named in it and hold no secret, as `grep ^GO` does. */
export function picksPlainVariables(invocation: Invocation): boolean {
  const { program, operands, options } = invocation;
  if (!SEARCHERS.has(program) || has(invocation, '--invert-match')) return false;
  const patterns = [
    ...operands,
    ...options.flatMap(({ name, value }) => (name === '--regexp' && value ? [value] : [])),
  ];
  return patterns.every((pattern) => {
    const text = showWord(pattern);
    return /\w\w/.test(text) && !/key|token|secret|pass|cred|auth|api|aws|azure|anthropic|github|database/i.test(text);
  });
}

export function dumpsEnvironment({ effects, files }: Invocation): boolean {
  if (effects.includes('env:dump')) return true;
  return files.some(({ access, resolved }) => access === 'read' && /^\/proc\/.*\/environ$/.test(showWord(resolved)));
}
