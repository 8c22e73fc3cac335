import type { Effect } from '../../../effects.ts';
import { showWord, type Word } from '../../../word.ts';

const API_ROOT = /^(https?:\/\/[^/]+)?\/*(api\/v\d\/)?/;
/** GitHub's `repos/OWNER/NAME`, where one variable may hold both, and GitLab's `projects/ID`. */
const REPOSITORY = /^(repos\/([^/]+\/[^/]+|<\w+>)|(repositories|projects)\/[^/]+)$/;
/** Taking back a reaction, a label or a subscription loses nothing. */
const ASSOCIATION =
  /\/(reactions|award_emoji|assignees|requested_reviewers|subscription|starred|following|lock)(\/|$)|\/issues\/[^/]+\/labels/;

/** What a `DELETE` request to this route of GitHub's or GitLab's REST API destroys. */
export function deletionAt(endpoint: Word): Effect | undefined {
  const route = showWord(endpoint).replace(API_ROOT, '').split(/[?#]/)[0]?.replace(/\/$/, '') ?? '';
  if (REPOSITORY.test(route)) return 'forge:delete-repository';
  return ASSOCIATION.test(route) ? undefined : 'forge:delete';
}
