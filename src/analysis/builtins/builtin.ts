import type { Call } from '../../programs/call.ts';
import type { CommandSpec } from '../../programs/spec.ts';
import type { Word } from '../../programs/word.ts';
import type { Draft } from '../recorder.ts';
import type { Shell } from '../shell.ts';
import type { Outcome } from '../state/outcome.ts';
import { emit } from '../state/streams.ts';
import type { SimpleCommand } from '../walk/dispatch.ts';

/** A builtin is a spec, read by the same argv reader as any program, and what it does to the shell. */
export interface Builtin extends CommandSpec {
  readonly bashOnly?: true;
  /** Without it, the builtin changes nothing and prints something unknown. */
  run?(use: BuiltinUse): Outcome;
}

export interface BuiltinUse {
  readonly shell: Shell;
  readonly call: Call;
  /** Everything after the builtin's name. */
  readonly args: readonly Word[];
  readonly command: SimpleCommand;
  readonly draft: Draft;
}

export type Builtins = Readonly<Record<string, Builtin>>;

/** Traits of a builtin that reads its own arguments, or has options that all come first. */
export const RAW: CommandSpec = { harmless: true, syntax: { noOptions: true, anyOption: true } };
export const FLAGGED: CommandSpec = { harmless: true, syntax: { optionsFirst: true, anyOption: true } };

export function print({ shell, draft }: BuiltinUse, text: Word): void {
  emit(shell, text, draft.id);
}

/** Marks a listing of every variable. */
export function dumpEnvironment({ draft }: BuiltinUse): void {
  draft.effects = [...new Set([...draft.effects, 'env:dump' as const])];
  draft.harmless = false;
}
