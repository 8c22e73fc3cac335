import type { Invocation } from '../../../analysis/types.ts';
import { isKnown, trailingText } from '../../../programs/word.ts';
import type { Guard, Match, Scene } from '../guard.ts';
import { anyOf, both, either, not, when } from '../match.ts';
import { has } from '../options.ts';
import { targetOf } from '../places.ts';
import { bySubcommand, GIT_NAMES, given, mayBeWith } from './invocation.ts';

const MAIN_BRANCH = /(^\+?|:)((refs\/)?heads\/)?(main|master)$/;

function targetsMainBranch({ operands }: Invocation): boolean {
  return operands.slice(1).some((refspec) => {
    const tail = trailingText(refspec);
    return MAIN_BRANCH.test(tail) && (isKnown(refspec) || tail.includes(':'));
  });
}

/** The match, unless the push goes to a throw-away repository on this machine. */
export function ifShared(match: Match, push: Invocation, scene: Scene): Match {
  if (match === 'no' || push.effects.includes('network')) return match;
  const destinations = push.files.filter(({ access, redirect }) => access === 'edit' && !redirect);
  return both(
    match,
    anyOf(destinations, (file) => not(targetOf(file, push, scene).isScratch())),
  );
}

function forces(push: Invocation, scene: Scene): Match {
  const leased = when(has(push, '--force-with-lease') && targetsMainBranch(push));
  // A remote and a refspec, or several, are usual: only a word before a known remote is likely to be an option.
  const usual = isKnown(push.operands[0]) ? Number.POSITIVE_INFINITY : 2;
  return ifShared(either(given(push, usual, '--force'), leased), push, scene);
}

export const PUSH_GUARDS: readonly Guard[] = [
  {
    id: 'git-force-push',
    level: 'deny',
    reason: 'overwrites history that others may have built on',
    instead: 'push to a branch of your own with `--force-with-lease`, or pull and push again',
    stops: [
      'git push --force',
      'git push -uf origin topic',
      'git push origin +topic',
      'git push --force-with-lease origin HEAD:main',
    ],
    spares: ['git push -u origin fix-f', 'git push --force --dry-run', 'git push -f /tmp/trial.git topic'],
    programs: GIT_NAMES,
    test: bySubcommand({ push: forces, 'send-pack': forces, '': mayBeWith('--force') }),
  },
  {
    id: 'git-protected-push',
    level: 'ask',
    reason: 'pushes straight to main or master',
    instead: 'push a branch and open a pull request',
    stops: ['git push origin main', 'git push -u origin HEAD:master', 'git push origin topic:refs/heads/main'],
    spares: ['git push', 'git push origin main:backup', 'git push origin "$branch"', 'git push origin fix/main'],
    programs: GIT_NAMES,
    test: bySubcommand({ push: (push, scene) => ifShared(when(targetsMainBranch(push)), push, scene) }),
  },
];
