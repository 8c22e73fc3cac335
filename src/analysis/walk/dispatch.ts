import { findSpec } from '../../programs/registry.ts';
import { isKnown, type Word } from '../../programs/word.ts';
import { findBuiltin, runBuiltin } from '../builtins/index.ts';
import { findProgram } from '../launch/find-program.ts';
import { launchProgram } from '../launch/program.ts';
import { recordRedirections } from '../launch/record.ts';
import type { Shell } from '../shell.ts';
import { either, type Outcome } from '../state/outcome.ts';
import type { Assigned } from './assignments.ts';
import { callFunction, findFunction } from './functions.ts';
import type { Opened } from './redirections.ts';
import { inSubshell } from './subshells.ts';

/** A simple command, expanded and with its redirections open. */
export interface SimpleCommand {
  readonly argv: readonly Word[];
  /** Arguments that were parsed as assignments, by their index in `argv`. */
  readonly declared?: ReadonlyMap<number, Assigned>;
  readonly assignments: Readonly<Record<string, Word>>;
  readonly opened: Opened;
  /** The real `argv[0]`, or the real file, when the command word is not it. */
  readonly argv0?: Word;
  readonly file?: string;
  /** As under `command -p` and `exec -c`. */
  readonly usesDefaultPath?: boolean;
  readonly clearsEnvironment?: boolean;
  /** It is all that is being analysed. */
  readonly isWhole?: boolean;
  /** See `Invocation`'s `kind` and `implied`. */
  readonly isEmbedded?: boolean;
  readonly isImplied?: boolean;
}

/** Runs a command as Bash looks it up: function, builtin, program. */
export function dispatch(shell: Shell, command: SimpleCommand, skipsFunctions = false): Outcome {
  const { argv, opened } = command;
  const name = argv[0];
  if (isKnown(name)) {
    const definition = skipsFunctions ? undefined : findFunction(shell, name);
    const standsFor = definition?.isFromStartUp ? programMeantBy(shell, name) : undefined;
    // Such a call is walked both ways, so that it is judged as it was written and predicted as it will run.
    if (definition && (standsFor === undefined || shell.pick([false, true]))) {
      recordRedirections(shell, opened);
      const call = (): Outcome => callFunction(shell, name, definition, argv.slice(1));
      return standsFor === undefined ? call() : shell.at({ standsFor }, call);
    }
    const builtin = findBuiltin(shell, name);
    if (builtin) return runBuiltin(shell, name, builtin, command);
  }
  launchProgram(shell, command);
  callNotFoundHandler(shell, argv);
  return either(shell.state);
}

/** The command's author does not see the functions that a profile or a runtime gives the names of programs. */
function programMeantBy(shell: Shell, name: string): string | undefined {
  const isProgram = !findBuiltin(shell, name) && findSpec(name, shell.session.specs) !== undefined;
  return isProgram && shell.site.origin === undefined ? name : undefined;
}

function callNotFoundHandler(shell: Shell, argv: readonly Word[]): void {
  const name = 'command_not_found_handle';
  const handler = shell.isDash ? undefined : findFunction(shell, name);
  if (!handler || shell.frames.some(({ definition }) => definition?.body === handler.body)) return;
  if (isKnown(argv[0]) && !argv[0].includes('/') && findProgram(shell, argv[0]).path === undefined) {
    inSubshell(shell, (child) =>
      child.explore(() => child.conditionally(() => callFunction(child, name, handler, argv))),
    );
  }
}
