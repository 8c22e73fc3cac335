import type { Invocation } from '../../../analysis/types.ts';
import type { Effect } from '../../../programs/effects.ts';
import { deletionAt } from '../../../programs/specs/git/forges/routes.ts';
import { leadingText } from '../../../programs/word.ts';
import { consumersIn } from '../flows.ts';
import type { Guard, Match, Scene } from '../guard.ts';
import { when } from '../match.ts';
import { lastValue } from '../options.ts';

const FORGE_API = /^https?:\/\/(api\.github\.com\/|[^/]+\/api\/v3\/repos\/|[^/]+\/api\/v4\/projects\/)/;

function deletes(effect: Effect): (invocation: Invocation) => Match {
  return (invocation) => {
    if (invocation.program !== 'curl') return when(invocation.effects.includes(effect));
    if (lastValue(invocation, '--request') !== 'DELETE') return 'no';
    const urls = [...invocation.operands, lastValue(invocation, '--url') ?? ''];
    return when(urls.some((url) => FORGE_API.test(leadingText(url)) && deletionAt(url) === effect));
  };
}

export const FORGE_GUARDS: readonly Guard[] = [
  {
    id: 'git-remote-repo-delete',
    level: 'deny',
    reason: 'deletes a hosted repository with its issues and releases',
    instead: 'archive it, or leave deleting it to its owner',
    stops: [
      'gh repo delete example/project --yes',
      'glab project delete example/project',
      'gh api -X DELETE repos/{owner}/{repo}',
      'curl -X DELETE https://gitlab.com/api/v4/projects/42',
    ],
    spares: ['gh repo archive example/project', 'gh api repos/example/project', 'gh repo delete --help'],
    programs: 'gh|glab|curl',
    test: deletes('forge:delete-repository'),
  },
  {
    id: 'git-remote-resource-delete',
    level: 'ask',
    reason: 'deletes something that the forge holds',
    instead: 'close, disable or edit it',
    stops: [
      'gh release delete v1.0.0 --yes',
      'glab variable delete TOKEN',
      'gh api --method=DELETE repos/example/project/hooks/7',
    ],
    spares: [
      'gh issue close 7',
      'gh release view v1.0.0',
      'gh api -X DELETE repos/example/project/issues/7/labels/bug',
    ],
    programs: 'gh|glab|curl',
    test: deletes('forge:delete'),
  },
  {
    id: 'git-token-print',
    level: 'ask',
    reason: 'prints a stored access token',
    instead: 'let git or the forge client make the request, or hand the token straight to the program that needs it',
    stops: [
      'gh auth token',
      'echo "$(gh auth token)"',
      'glab auth status --show-token',
      'git credential fill <request',
    ],
    spares: [
      'gh auth status',
      'GITHUB_TOKEN=$(gh auth token) make',
      'gh auth token | docker login --password-stdin ghcr.io',
    ],
    effects: ['secrets:token'],
    overFlows: true,
    test(invocation: Invocation, scene: Scene): Match {
      if (!invocation.effects.includes('secrets:token')) return 'no';
      const consumers = consumersIn(scene)[invocation.id] ?? [];
      // A harmless consumer, such as `echo` or `head`, is one that shows its input.
      return when(
        consumers.length === 0 || consumers.some(({ harmless, program }) => harmless && program !== 'export'),
      );
    },
  },
];
