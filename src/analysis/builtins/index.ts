import { interpret } from '../../programs/interpret.ts';
import { isKnown, unknownWord, type Word } from '../../programs/word.ts';
import { record } from '../launch/record.ts';
import { surroundingsOf } from '../launch/surroundings.ts';
import type { Shell } from '../shell.ts';
import { either, type Outcome } from '../state/outcome.ts';
import { emit } from '../state/streams.ts';
import type { SimpleCommand } from '../walk/dispatch.ts';
import { type Builtin, type Builtins, print } from './builtin.ts';
import { CODE_BUILTINS } from './code.ts';
import { CONTROL_BUILTINS } from './control.ts';
import { DECLARATION_BUILTINS } from './declarations.ts';
import { DIRECTORY_BUILTINS } from './directories.ts';
import { INPUT_BUILTINS } from './input.ts';
import { DISABLED, LOOKUP_BUILTINS } from './lookup.ts';
import { OUTPUT_BUILTINS } from './output.ts';
import { SETTING_BUILTINS } from './settings.ts';
import { TEST_BUILTINS } from './tests.ts';
import { UNSET_BUILTINS } from './unset.ts';

let builtins: ReadonlyMap<string, Builtin> | undefined;

function indexBuiltins(): ReadonlyMap<string, Builtin> {
  const families: readonly Builtins[] = [
    CODE_BUILTINS,
    CONTROL_BUILTINS,
    DECLARATION_BUILTINS,
    DIRECTORY_BUILTINS,
    INPUT_BUILTINS,
    LOOKUP_BUILTINS,
    OUTPUT_BUILTINS,
    SETTING_BUILTINS,
    TEST_BUILTINS,
    UNSET_BUILTINS,
  ];
  const index = new Map<string, Builtin>();
  for (const [names, builtin] of families.flatMap((family) => Object.entries(family))) {
    for (const name of names.split('|')) index.set(name, builtin);
  }
  return index;
}

export function isBuiltinName(name: string): boolean {
  builtins ??= indexBuiltins();
  return builtins.has(name);
}

export function findBuiltin(shell: Shell, name: string): Builtin | undefined {
  builtins ??= indexBuiltins();
  const builtin = builtins.get(name);
  return !builtin || (builtin.bashOnly && shell.isDash) || shell.get(DISABLED, name) ? undefined : builtin;
}

export function runBuiltin(shell: Shell, name: string, builtin: Builtin, command: SimpleCommand): Outcome {
  const { call, conduct } = interpret(name, builtin, command.argv, surroundingsOf(shell));
  const draft = record(shell, {
    kind: 'builtin',
    command,
    call,
    conduct,
    identity: { place: 'system' },
    scope: 'closed',
  });
  const use = { shell, call, args: command.argv.slice(1), command, draft };
  const errors = shell.descriptors.get(2)?.key;
  // Few builtins are sure to have nothing to complain of.
  if (errors !== undefined && name !== 'echo' && !isQuiet(name, use.args))
    emit(shell, unknownWord('program'), undefined, 2);
  if (builtin.run) return builtin.run(use);
  print(use, unknownWord('program'));
  return either(shell.state);
}

function isQuiet(name: string, args: readonly Word[]): boolean {
  return (
    name === ':' ||
    name === 'true' ||
    name === 'false' ||
    (name === 'printf' && isKnown(args[0]) && !/%[^s%]/.test(args[0]))
  );
}
