import type { Environment } from '../analysis/types.ts';
import type { Policy } from '../policy/policy.ts';
import type { Ancestor } from './ancestors.ts';
import type { Fields } from './fields.ts';
import type { Protocol } from './protocol.ts';
import type { Tool } from './tools.ts';
import type { Part, Setup } from './wiring/parts.ts';

/** How guard talks to one runtime. Each file in `runtimes/` exports one as `adapter`, beside its `facts`. */
export interface Adapter {
  /** Throws when the payload is not a tool call. */
  read(payload: Fields, env: Environment): ToolCall;
  /** By name. Any other tool is judged by what its name and arguments suggest. */
  readonly tools: Readonly<Record<string, Tool>>;
  /** Whether an ask can be put to a person, unless the call says otherwise. */
  readonly canAsk: boolean | ((ancestors: readonly Ancestor[], env: Environment) => boolean);
  /** `payload` is empty when it could not be read. */
  answer(verdict: Verdict, payload: Fields): Reply;
  readonly supervision: Supervision;
  /** The user's own deny and ask rules. Without them guard cannot approve anything. Throws if any is unreadable. */
  ownRules?(site: Site, call: ToolCall): Promise<Policy>;
  wiring(setup: Setup): readonly Part[];
  /** What in the runtime's settings keeps an installed hook from running. */
  problems?(site: Site): readonly string[];
  /** What `status` cannot prove. */
  readonly caveats: readonly string[];
  readonly protocol: Protocol;
  /** Arguments by tool, of calls that the default policy denies. */
  readonly stops: Readonly<Record<string, Fields>>;
  /** The same, of calls on which it has no opinion. The first is the shell tool's, and runs `npm test`. */
  readonly spares: Readonly<Record<string, Fields>>;
}

export interface ToolCall {
  readonly tool: string;
  readonly input: Fields;
  /** The session's directory, when the runtime reports it. */
  readonly cwd?: string;
  readonly canAsk?: boolean;
  /** This variant of the runtime ignores a rewrite. */
  readonly isFixed?: boolean;
}

export interface Verdict {
  /** `pass` is no opinion: the runtime's own rules and prompts apply. */
  readonly kind: 'pass' | 'approve' | 'ask' | 'deny';
  /** For the person on an ask, and for the model on a deny. */
  readonly why: string;
  /** All the call's arguments, with its commands sent through `guard-bash`. */
  readonly rewritten?: Fields;
}

export interface Reply {
  /** For standard output. */
  readonly json?: unknown;
  readonly stderr?: string;
  readonly exitCode?: number;
}

/** How the runtime's commands reach the supervisor. */
export type Supervision =
  | {
      readonly by: 'shell';
      /** The shell that the runtime will really use, as far as a hook can tell. */
      shellInUse(site: Site, payload: Fields): string | undefined;
      readonly note?: string;
    }
  | { readonly by: 'rewrite'; readonly note?: string }
  | { readonly by: 'nothing'; readonly note: string };

/** Where a runtime is at work. */
export interface Site {
  readonly env: Environment;
  readonly home: string;
  /** The directory of the user's settings for this runtime. */
  readonly user: string;
  readonly project: string;
}

/** Chosen at install, and written into the hook's command line. */
export interface HookOptions {
  readonly approve?: boolean;
  readonly supervise?: boolean;
  /** Supervised commands run in the sandbox. */
  readonly sandbox?: boolean;
}
