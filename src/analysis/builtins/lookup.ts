import { concat, isKnown, splitAssignment, unknownWord, type Word } from '../../programs/word.ts';
import { HASHED, printedPathOf } from '../launch/find-program.ts';
import { launchProgram } from '../launch/program.ts';
import type { Shell } from '../shell.ts';
import { isOn } from '../state/options.ts';
import { departure, either, type Outcome } from '../state/outcome.ts';
import { plainSlot, type Slot } from '../state/state.ts';
import { ALIAS } from '../walk/aliases.ts';
import { dispatch, type SimpleCommand } from '../walk/dispatch.ts';
import { findFunction } from '../walk/functions.ts';
import { type Builtins, type BuiltinUse, FLAGGED, print } from './builtin.ts';
import { findBuiltin } from './index.ts';

export const DISABLED: Slot<boolean> = plainSlot();

/** Builtins that run a command, or change what a name runs. */
export const LOOKUP_BUILTINS: Builtins = {
  command: {
    ...FLAGGED,
    options: '-p, -v, -V',
    run: (use) => (use.call.has('-v', '-V') ? describe(use, use.call.has('-v')) : runOperands(use)),
  },
  builtin: {
    ...FLAGGED,
    bashOnly: true,
    run: (use) =>
      isKnown(use.call.operands[0]) && !findBuiltin(use.shell, use.call.operands[0])
        ? either(use.shell.state)
        : runOperands(use),
  },
  jobs: { ...FLAGGED, options: '-x', run: (use) => (use.call.has('-x') ? runOperands(use) : describe(use, false)) },
  type: {
    ...FLAGGED,
    options: '-a, -f, -p, -P, -t',
    run: (use) =>
      describe(
        use,
        use.call.options
          .map(({ name }) => name)
          .join()
          .toLowerCase() === '-p',
      ),
  },
  exec: { ...FLAGGED, options: '-c, -l, -a=', run: exec },
  hash: {
    options: '-r, -d, -l, -t, -p=',
    run(use): Outcome {
      const { shell, call } = use;
      const path = call.value('-p');
      if (path === undefined) print(use, unknownWord('program'));
      else for (const name of knownNames(use)) shell.set(HASHED, name, path);
      use.draft.harmless = path === undefined && !call.uncertain;
      return either(shell.state);
    },
  },
  enable: {
    bashOnly: true,
    options: '-a, -d, -n, -p, -s, -f=read',
    run(use): Outcome {
      const { shell, call } = use;
      if (call.has('-f')) shell.report('dynamic-code', 'enable -f loads native code into the shell');
      for (const name of knownNames(use)) shell.set(DISABLED, name, call.has('-n'));
      print(use, unknownWord('program'));
      return either(shell.state);
    },
  },
  alias: { syntax: { optionsFirst: true }, run: alias },
  unalias: {
    ...FLAGGED,
    options: '-a',
    run({ shell, call }): Outcome {
      for (const name of call.has('-a') ? shell.session.aliasNames : call.operands.filter(isKnown))
        shell.set(ALIAS, name, undefined);
      return either(shell.state);
    },
  },
};

function knownNames({ shell, call }: BuiltinUse): string[] {
  if (!call.operands.every(isKnown))
    shell.report('dynamic-command', `${call.program} changes a name that is not known`);
  return call.operands.filter(isKnown);
}

function innerCommand({ call, command }: BuiltinUse): SimpleCommand {
  const skipped = command.argv.length - call.operands.length;
  const declared = new Map([...(command.declared ?? [])].map(([at, assigned]) => [at - skipped, assigned]));
  return { ...command, argv: call.operands, declared, usesDefaultPath: call.has('-p') };
}

function through<T>({ shell, call }: BuiltinUse, walk: () => T): T {
  return shell.nested(() => shell.at({ via: [...shell.site.via, call.program] }, walk));
}

function runOperands(use: BuiltinUse): Outcome {
  const { shell, call } = use;
  return call.operands.length === 0
    ? either(shell.state)
    : through(use, () => dispatch(shell, innerCommand(use), true));
}

function exec(use: BuiltinUse): Outcome {
  const { shell, call, command } = use;
  const [name] = call.operands;
  if (name === undefined) {
    if (!shell.state.dead) command.opened.replaced.clear();
    command.opened.temporary.length = 0;
    return either(shell.state);
  }
  const chosen = call.value('-a');
  const argv0 = call.has('-l') ? concat('-', chosen ?? name) : chosen;
  through(use, () => launchProgram(shell, { ...innerCommand(use), argv0, clearsEnvironment: call.has('-c') }));
  shell.exits.push(shell.state);
  return isOn(shell, 'execfail') ? either(shell.state) : departure(shell.state);
}

/** `command -v` and `type -p` print what a name runs. */
function describe(use: BuiltinUse, printsPath: boolean): Outcome {
  const { shell, call } = use;
  const [name, other] = call.operands;
  const path = printsPath && isKnown(name) && other === undefined ? pathOf(shell, name, call.program) : undefined;
  print(use, path === undefined ? unknownWord('program') : path && concat(path, '\n'));
  return either(shell.state);
}

function pathOf(shell: Shell, name: string, program: string): Word | undefined {
  if (
    shell.session.aliasNames.has(name) ||
    /^(time|if|then|else|fi|for|do|done|while|until|case|esac|[!{}]|\[\[)$/.test(name)
  )
    return undefined;
  if (findFunction(shell, name) || findBuiltin(shell, name)) return program === 'command' ? name : undefined;
  return printedPathOf(shell, name);
}

function alias(use: BuiltinUse): Outcome {
  const { shell, call } = use;
  print(use, unknownWord('program'));
  for (const operand of call.operands) {
    const [name, value] = splitAssignment(operand) ?? [];
    if (name !== undefined) {
      shell.set(ALIAS, name, value);
      shell.session.aliasNames.add(name);
    } else if (!isKnown(operand)) {
      shell.report('dynamic-command', 'alias defines a name that is not known');
    }
  }
  return either(shell.state);
}
