import type { Guard } from '../../policy/guards/guard.ts';
import { GUARDS } from '../../policy/guards/index.ts';
import { PERMANENT_PROTECTION, SELF_PROTECTION } from '../../policy/self-protection/ids.ts';

type Explanation = Pick<Guard, 'reason' | 'instead'>;

const WRITE_IT_OUT = 'write out the commands that are to run';

const OTHER_REASONS: readonly (readonly [ids: RegExp, Explanation])[] = [
  [
    new RegExp(`^${SELF_PROTECTION}$`),
    {
      reason: "changes guard's own files, settings or hooks, or goes round them",
      instead: 'make the change yourself, or run `guard nap` to let the agent make it',
    },
  ],
  [
    new RegExp(`^${PERMANENT_PROTECTION}$`),
    { reason: 'starts a nap or grants a pass, which only a person may do', instead: 'do it in your own terminal' },
  ],
  [/^unpredicted$/, { reason: "starts a program that the command's text does not show", instead: WRITE_IT_OUT }],
  [/^default$/, { reason: 'is allowed by no rule of an allow list', instead: 'add an allow rule for it' }],
  [
    /^(parse-error|carriage-return|dynamic-(command|code)|unread-source|foreign-shell|limit)$/,
    { reason: 'has a part that guard cannot read before it runs', instead: WRITE_IT_OUT },
  ],
  [/^(internal-)?error$/, { reason: 'could not be judged', instead: 'run `guard doctor`' }],
];

/** What a logged id stands for. The message itself is not logged, since it may quote the command. */
export function explainReason(id: string): Explanation {
  return (
    GUARDS.find((guard) => guard.id === id) ??
    OTHER_REASONS.find(([ids]) => ids.test(id))?.[1] ?? {
      reason: 'was stopped by one of your own rules or custom guards',
      instead: 'give the command to `guard check` for the full message',
    }
  );
}
