import { isKnown, type Word } from '../../programs/word.ts';
import { departure, either, failure, type Outcome, outcomeOf, success } from '../state/outcome.ts';
import { type Builtins, type BuiltinUse, FLAGGED, RAW } from './builtin.ts';

export const CONTROL_BUILTINS: Builtins = {
  ':|true': { ...RAW, run: ({ shell }) => success(shell.state) },
  false: { ...RAW, run: ({ shell }) => failure(shell.state) },
  'break|continue': { ...RAW, run: leaveLoop },
  return: { ...RAW, run: leaveFunction },
  exit: { ...RAW, run: leaveShell },
  kill: {
    options: '-s -n --signal=, -L -l --list',
    syntax: { noOptions: true },
    effects: ['process:signal'],
    refine(call, conduct): void {
      const [first, second] = call.operands;
      if (!isKnown(first) || !first.startsWith('-')) return;
      const takesValue = first === '-s' || first === '-n';
      const option = /^-[lL]$/.test(first)
        ? { name: '--list' }
        : { name: '--signal', value: takesValue ? second : first.slice(1) };
      if (first !== '--') call.options.push(option);
      call.operands = call.operands.slice(takesValue ? 2 : 1).filter((operand) => operand !== '--');
      conduct.harmless = option.name === '--list' || option.value === '0';
      if (conduct.harmless) conduct.effects.clear();
    },
  },
  'fg|bg|times|umask|ulimit': FLAGGED,
  'disown|help|caller|compopt': { ...FLAGGED, bashOnly: true },
  'logout|suspend|bind|complete': { bashOnly: true },
  history: {
    bashOnly: true,
    options: '-c, -d=, -a, -n, -r, -w, -p, -s',
    when: { '-w': { operands: 'write' }, '-a': { operands: 'edit' } },
  },
};

function leaveLoop({ shell, args, call }: BuiltinUse): Outcome {
  const { loops, state } = shell;
  const [count = '1', extra] = args;
  const isSure = isKnown(count) && /^0*[1-9]\d*$/.test(count) && extra === undefined;
  const targets = isSure ? loops.slice(Math.max(0, loops.length - Number(count))).slice(0, 1) : loops;
  for (const loop of targets) {
    if (call.program === 'continue') loop.continues.push(state);
    if (call.program === 'break' || !isSure) loop.breaks.push(state);
  }
  return isSure && targets.length > 0 ? departure(state) : either(state);
}

function leaveFunction({ shell, args }: BuiltinUse): Outcome {
  const frame = shell.frames.at(-1);
  if (!frame) return either(shell.state);
  frame.returns.push(outcomeOf(shell.state, isSuccess(args[0])));
  return args.length > 1 ? either(shell.state) : departure(shell.state);
}

function leaveShell({ shell, args }: BuiltinUse): Outcome {
  shell.exits.push(shell.state);
  // With too many arguments, or in newer versions a bad one, Bash complains and carries on.
  const mayStay = args.length > 1 || (isKnown(args[0]) && isSuccess(args[0]) === undefined);
  return mayStay ? either(shell.state) : departure(shell.state);
}

function isSuccess(status: Word | undefined): boolean | undefined {
  return isKnown(status) && /^\d{1,9}$/.test(status) ? Number(status) % 256 === 0 : undefined;
}
