import type { FileTouch, Invocation } from '../../../analysis/types.ts';
import { baseName } from '../../../programs/paths.ts';
import { isKnown, showWord, sourcesOf, type Word } from '../../../programs/word.ts';
import { altersContents } from '../filesystem/changes.ts';
import { consumersIn, isInScript, stagesAfter } from '../flows.ts';
import type { Guard, Match, Scene } from '../guard.ts';
import { anyOf, both, either, when } from '../match.ts';
import { setOf } from '../names.ts';
import { has } from '../options.ts';
import {
  disclosedFiles,
  dumpsEnvironment,
  picksPlainVariables,
  printsSecretVariable,
  revealsInput,
  shownIn,
} from './disclosure.ts';
import { EXFILTRATION_GUARD } from './exfiltration.ts';
import { isCredential, isEnvFile, isLikelyKey } from './files.ts';

const SETTERS = setOf('export env');
const PICKERS = setOf('grep egrep sed awk gawk mawk');

export const SECRET_GUARDS: readonly Guard[] = [
  {
    id: 'secrets-env',
    level: 'deny',
    sparesStartUp: true,
    excuses: (invocation, scene) =>
      keepsValuesHidden(invocation, scene) &&
      invocation.files.some((touch) => isEnvFile(touch, invocation, scene) !== 'no'),
    reason: 'reveals the secrets in an env file or a variable',
    instead: 'read .env.example, load the file with `source`, or list its names with `cut -d= -f1`',
    stops: ['cat .env', 'grep KEY .env.production', 'head -40 .envrc', 'echo "$GITHUB_TOKEN"', 'printenv NPM_TOKEN'],
    spares: [
      'cat .env.example',
      'cp .env.example .env',
      'grep -rn TODO .',
      'grep -q KEY .env',
      'echo "${GITHUB_TOKEN:+set}"',
    ],
    test: (invocation, scene) => either(exposesVariable(invocation, scene), exposesEnvFile(invocation, scene)),
  },
  {
    id: 'secrets-credentials',
    level: 'deny',
    sparesPackages: true,
    sparesStartUp: true,
    reason: 'reads or replaces a private key or stored credentials',
    instead: 'let the tool that owns the credential use it, or ask the user',
    stops: [
      'cat ~/.ssh/id_ed25519',
      'cp ~/.aws/credentials creds.txt',
      'tar czf keys.tgz ~/.ssh',
      'echo x > ~/.kube/config',
    ],
    spares: [
      'cat ~/.ssh/id_ed25519.pub',
      'ssh -i ~/.ssh/id_ed25519 example.test',
      'ls ~/.ssh',
      'chmod 600 ~/.ssh/id_ed25519',
    ],
    effects: ['fs:read', 'fs:write', 'fs:delete'],
    test: (invocation, scene) => either(replacesCredential(invocation, scene), exposesCredential(invocation, scene)),
  },
  EXFILTRATION_GUARD,
  {
    id: 'secrets-env-dump',
    level: 'ask',
    reason: 'prints the whole environment, with any secrets in it',
    instead: 'print the variables that you need by name',
    stops: ['env', 'printenv | sort', 'env | grep -i token', 'cat /proc/self/environ'],
    spares: ['env CI=1 ls', 'printenv PATH', 'env | grep ^GO', 'env | cut -d= -f1'],
    effects: ['env:dump', 'fs:read'],
    test(invocation, scene): Match {
      if (isLoneExec(invocation, scene) || !dumpsEnvironment(invocation)) return 'no';
      return when(!stagesAfter(invocation, scene).some((stage) => !revealsInput(stage) || picksPlainVariables(stage)));
    },
  },
];

function exposesVariable(invocation: Invocation, scene: Scene): Match {
  if (printsSecretVariable(invocation, scene)) return when(shownIn(scene).has(invocation.id));
  return invocation.program === 'printenv' && !invocation.operands.every(isKnown) ? 'maybe' : 'no';
}

function exposesEnvFile(invocation: Invocation, scene: Scene): Match {
  let kept: ReadonlySet<Word | undefined> | undefined;
  const exposure = anyOf(disclosedFiles(invocation), (touch) => {
    const match = isEnvFile(touch, invocation, scene);
    if (match === 'no') return match;
    kept ??= copiedAsEnvFiles(invocation, scene);
    if (kept.has(touch.path)) return 'no';
    // Git shows the file only if it is tracked, which one with secrets seldom is.
    // In an editor it may well be its owner who looks.
    return invocation.program === 'git' || touch.access === 'edit' ? 'maybe' : match;
  });
  return exposure === 'no' || keepsValuesHidden(invocation, scene) ? 'no' : exposure;
}

function replacesCredential(invocation: Invocation, scene: Scene): Match {
  const match = anyOf(invocation.files, (touch) =>
    altersContents(touch) ? isCredential(touch, invocation, scene) : 'no',
  );
  // ssh-keygen asks before it replaces a key.
  return invocation.program === 'ssh-keygen' ? both(match, 'maybe') : match;
}

function exposesCredential(invocation: Invocation, scene: Scene): Match {
  return anyOf(disclosedFiles(invocation), (touch) => {
    const printed = invocation.harmless ? both(isLikelyKey(touch, invocation, scene), 'maybe') : 'no';
    return either(isCredential(touch, invocation, scene), printed);
  });
}

/** The originals of backups, and of copies for another checkout, which are guarded as the originals are. */
function copiedAsEnvFiles(invocation: Invocation, scene: Scene): ReadonlySet<Word | undefined> {
  const isGuarded = (copy: FileTouch): boolean =>
    copy.copyOf !== undefined &&
    (baseName(showWord(copy.path)) === baseName(showWord(copy.copyOf)) || isEnvFile(copy, invocation, scene) === 'yes');
  const copies = invocation.effects.includes('network') ? [] : invocation.files.filter(isGuarded);
  return new Set(copies.map(({ copyOf }) => copyOf));
}

/** `export $(cat .env | xargs)` does what `source` does, and a script may pick out a setting. */
function keepsValuesHidden(invocation: Invocation, scene: Scene): boolean {
  if (isLoneExec(invocation, scene)) return dropsComments(invocation);
  const stages = [invocation, ...stagesAfter(invocation, scene)];
  if (stages.slice(1).some(({ program }) => SETTERS.has(program))) return true;
  if (!isInScript(invocation, scene)) return false;
  return !shownIn(scene).has(invocation.id) || capturesSetting(stages, scene);
}

/** `port=$(grep PORT .env | cut -d= -f2)`. */
function capturesSetting(stages: readonly Invocation[], scene: Scene): boolean {
  const picker = stages.findIndex(({ program }) => PICKERS.has(program));
  const isCaptured = ({ id }: Invocation): boolean =>
    (consumersIn(scene)[id] ?? []).some(({ argv }) => argv.some((word) => sourcesOf(word).includes(id)));
  return picker >= 0 && stages.slice(picker).some(isCaptured);
}

/** The first step of loading an env file, as in make's `$(shell grep -v '^#' .env)`. */
function dropsComments(invocation: Invocation): boolean {
  return has(invocation, '--invert-match') && invocation.argv.some((word) => /^\(?\^.*#/.test(showWord(word)));
}

/** A real exec does not show the pipeline that its output goes into. */
function isLoneExec({ id }: Invocation, { atExec }: Scene): boolean {
  return atExec === true && id === 0;
}
