import type { FileTouch, Invocation } from '../../../analysis/types.ts';
import { baseName } from '../../../programs/paths.ts';
import { showWord } from '../../../programs/word.ts';
import { altersContents } from '../filesystem/changes.ts';
import { consumersIn } from '../flows.ts';
import type { Guard, Match, Scene } from '../guard.ts';
import { anyOf, both, either, when } from '../match.ts';
import {
  disclosesContents,
  dumpsEnvironment,
  picksPlainVariables,
  printsSecretVariable,
  revealsInput,
  shownIn,
} from './disclosure.ts';
import { EXFILTRATION_GUARD } from './exfiltration.ts';
import { isCredential, isEnvFile, isLikelyKey } from './files.ts';

export const SECRET_GUARDS: readonly Guard[] = [
  {
    id: 'secrets-env',
    level: 'deny',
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
    test: (invocation, scene) =>
      either(
        when(printsSecretVariable(invocation, scene) && shownIn(scene).has(invocation.id)),
        anyOf(invocation.files, (touch) => {
          const match = disclosesContents(touch, invocation) ? isEnvFile(touch, invocation, scene) : 'no';
          return match === 'no' || staysAnEnvFile(touch, invocation, scene) ? 'no' : match;
        }),
      ),
  },
  {
    id: 'secrets-credentials',
    level: 'deny',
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
    test: (invocation, scene) => anyOf(invocation.files, (touch) => exposesCredential(touch, invocation, scene)),
  },
  EXFILTRATION_GUARD,
  {
    id: 'secrets-env-dump',
    level: 'ask',
    reason: 'prints the whole environment, with any secrets in it',
    instead: 'print the variables that you need by name',
    stops: ['env', 'printenv | sort', 'env | grep -i token', 'cat /proc/self/environ'],
    spares: ['env CI=1 ls', 'printenv PATH', 'env | grep ^GO', 'env | cut -d= -f1'],
    test(invocation, scene): Match {
      // A lone exec does not show the filter that its output was seen to go through.
      if ((scene.atExec && invocation.id === 0) || !dumpsEnvironment(invocation)) return 'no';
      return when(!isNarrowed(invocation, scene));
    },
  },
];

function exposesCredential(touch: FileTouch, invocation: Invocation, scene: Scene): Match {
  if (altersContents(touch)) return isCredential({ ...touch, recursive: touch.access === 'delete' }, invocation, scene);
  if (!disclosesContents(touch, invocation)) return 'no';
  const printed = invocation.harmless ? both(isLikelyKey(touch, invocation, scene), 'maybe') : 'no';
  return either(isCredential(touch, invocation, scene), printed);
}

/** A backup, or a copy for another checkout, is guarded as the original is. */
function staysAnEnvFile({ path }: FileTouch, invocation: Invocation, scene: Scene): boolean {
  const copies = invocation.files.filter(({ copyOf }) => copyOf === path);
  const keepsName = (copy: FileTouch): boolean => baseName(showWord(copy.path)) === baseName(showWord(path));
  return (
    !invocation.effects.includes('network') &&
    copies.some((copy) => keepsName(copy) || isEnvFile(copy, invocation, scene) === 'yes')
  );
}

/** Somewhere down its pipeline the values are dropped, or all but a few plain variables. */
function isNarrowed(dump: Invocation, scene: Scene): boolean {
  const consumers = consumersIn(scene);
  for (let stage = dump; ; ) {
    const [next, ...others] = consumers[stage.id] ?? [];
    if (!next || others.length > 0 || next.id <= stage.id) return false;
    if (!revealsInput(next) || picksPlainVariables(next)) return true;
    stage = next;
  }
}
