import type { Environment } from '../analysis/types.ts';
import type { Below } from '../policy/exec-gate.ts';
import type { Grant } from './grant.ts';
import type { Handover } from './handover.ts';
import type { StartUp } from './start-up.ts';
import type { Exec } from './types.ts';

/** What a process may start. It keeps no hold on its ancestors' rights, so a long run does not grow. */
export interface Rights {
  /** The program, for messages. */
  readonly program?: string;
  readonly grants: readonly Grant[];
  readonly helpers: readonly string[];
  /** `except-own-text`: a sourced file has holes, but what the command's own text starts is still held. */
  readonly open: boolean | 'except-own-text';
  readonly below: Below;
  /** It is the system's package manager, or runs below it. */
  readonly isPackage?: boolean;
  /** It was itself predicted, so what its grants and helpers name counts as predicted too. */
  readonly foreseen: boolean;
  /** Its own environment. Without it, the program is trusted with the variables that it gives its children. */
  readonly environment?: Environment;
  /** Its own exec, if the files that configure it are worth a second look before anything is refused. */
  readonly exec?: Exec;
  /** It is a Bash that may still be running its start-up code, or a fork of it. */
  readonly startUp?: StartUp;
  /** It is `env` on a `#!` line, about to exec the script's interpreter. */
  readonly interpreter?: Handover;
  /** It is a stand-in, or was started by one, on the way to the real program. */
  readonly standIn?: Handover & { readonly rights: Rights };
}

export const OPEN: Rights = { grants: [], helpers: [], open: true, below: 'open', foreseen: false };
