import type { Assignment, Command as CommandNode } from 'unbash';
import { concat, isKnown, splitAssignment, type Word } from '../../programs/word.ts';
import { recordRedirections } from '../launch/record.ts';
import type { Shell } from '../shell.ts';
import { isOn, isPosix } from '../state/options.ts';
import { either, mapOutcome, type Outcome, success } from '../state/outcome.ts';
import { dereference, ownVariable, readScalar } from '../state/read-variable.ts';
import { SOME_TEXT } from '../state/special-variables.ts';
import { type Alternatives, alternativesOf, unite, withAlternatives } from '../state/state.ts';
import { emit, textIn } from '../state/streams.ts';
import { scalar, VARIABLE, type Variable } from '../state/variable.ts';
import { anyOf } from '../state/word-summary.ts';
import { storeVariable } from '../state/write-variable.ts';
import { expandBraced, expandWord } from '../words/expand.ts';
import { expandPrompt } from '../words/operations.ts';
import { walkAliased } from './aliases.ts';
import { type Assigned, applyAssignment, expandAssignment, isList } from './assignments.ts';
import { dispatch, type SimpleCommand } from './dispatch.ts';
import { closeRedirections, openRedirections } from './redirections.ts';

/** After these, a prefix assignment stays in force in POSIX mode. */
const POSIX_SPECIAL = /^(:|\.|source|break|continue|eval|exec|exit|export|readonly|return|set|shift|times|trap|unset)$/;

export function walkSimpleCommand(shell: Shell, node: CommandNode): Outcome {
  return shell.explore(() => {
    shell.moveTo(node);
    shell.expanded = [];
    shell.substituted = false;
    return (shell.session.aliasNames.size > 0 && walkAliased(shell, node)) || walkExpanded(shell, node);
  });
}

function walkExpanded(shell: Shell, node: CommandNode): Outcome {
  const argv: Word[] = [];
  const declared = new Map<number, Assigned>();
  for (const word of node.name ? [node.name, ...node.args] : []) {
    if (word.type === 'Word') {
      expandWord(shell, word, argv);
    } else if (word.value.type !== 'Word' || !expandBraced(shell, word.text, argv)) {
      const assigned = expandAssignment(shell, word);
      declared.set(argv.push(asArgument(assigned)) - 1, assigned);
    }
  }
  const prefix = node.prefix.filter((item) => item.type === 'Assignment');
  if (isOn(shell, 'xtrace')) expandTracePrompt(shell);
  if (argv.length === 0) return walkWithoutCommand(shell, node, prefix);

  const outer = new Map<string, Alternatives<Variable>>();
  const assignments: Record<string, Word> = {};
  for (const item of prefix) assignTemporarily(shell, expandAssignment(shell, item), outer, assignments);
  if (isOn(shell, 'keyword')) takeKeywordArguments(shell, argv, outer, assignments);
  // Redirections do not see the prefix assignments.
  const inner = node.redirects.length > 0 ? swapVariables(shell, outer) : undefined;
  const opened = openRedirections(shell, node.redirects);
  if (inner) swapVariables(shell, inner);

  const command: SimpleCommand = { argv, declared, assignments, opened };
  if (outer.size === 0) return closeRedirections(shell, opened, dispatch(shell, command));
  const { temporaries } = shell;
  const own = [...outer.keys()].map((variable) => ({ name: variable, isDeclared: false }));
  shell.temporaries = [...temporaries, ...own];
  const outcome = closeRedirections(shell, opened, dispatch(shell, command));
  shell.temporaries = temporaries;
  const name = isKnown(argv[0]) ? argv[0] : '';
  const mayStay = POSIX_SPECIAL.test(name) && isPosix(shell);
  const isKept = (variable: string): boolean =>
    mayStay || own.some((temporary) => temporary.name === variable && temporary.isDeclared);
  return mapOutcome(outcome, (end) => {
    let state = end;
    for (const [variable, old] of outer) {
      state = withAlternatives(
        state,
        VARIABLE,
        variable,
        isKept(variable) ? unite(VARIABLE, old, alternativesOf(end, VARIABLE, variable)) : old,
      );
    }
    return state;
  });
}

function walkWithoutCommand(shell: Shell, node: CommandNode, prefix: readonly Assignment[]): Outcome {
  for (const item of prefix) applyAssignment(shell, expandAssignment(shell, item));
  const opened = openRedirections(shell, node.redirects);
  const draft = recordRedirections(shell, opened);
  const input = shell.descriptors.get(0);
  if (shell.isSubstitution && !shell.isDash && input && opened.replaced.has(0))
    emit(shell, shell.pick([textIn(shell, input), '']), draft?.id);
  return closeRedirections(shell, opened, shell.substituted ? either(shell.state) : success(shell.state));
}

function asArgument({ name, subscript, append, value }: Assigned): Word {
  const target = subscript === undefined ? name : concat(name, '[', subscript, ']');
  return concat(
    target,
    append ? '+=' : '=',
    isList(value) ? concat('(', anyOf(value.map((entry) => entry.value)), ')') : value,
  );
}

function assignTemporarily(
  shell: Shell,
  assigned: Assigned,
  outer: Map<string, Alternatives<Variable>>,
  assignments: Record<string, Word>,
): void {
  const { name } = dereference(shell, { name: assigned.name }) ?? assigned;
  if (!outer.has(name)) outer.set(name, alternativesOf(shell.state, VARIABLE, name));
  const isProtected = alternativesOf(shell.state, VARIABLE, name).some((old) => old?.flags.includes('r'));
  if (assigned.subscript !== undefined || (isProtected && ownVariable(shell, name).flags.includes('r'))) return;
  const added = isList(assigned.value) ? SOME_TEXT : assigned.value;
  const isNumeric = assigned.append && ownVariable(shell, name).flags.includes('i');
  const value = isNumeric ? SOME_TEXT : assigned.append ? concat(readScalar(shell, name) ?? '', added) : added;
  storeVariable(shell, name, scalar(value, 'x'));
  assignments[name] = value;
}

/** Under `set -k`, an argument that looks like an assignment is one. */
function takeKeywordArguments(
  shell: Shell,
  argv: Word[],
  outer: Map<string, Alternatives<Variable>>,
  assignments: Record<string, Word>,
): void {
  for (let at = argv.length - 1; at > 0; at--) {
    const [name, value] = splitAssignment(argv[at] ?? '') ?? [];
    if (name === undefined || value === undefined || !/^\w+$/.test(name) || shell.pick([true, false])) continue;
    argv.splice(at, 1);
    assignTemporarily(shell, { name, value, append: false }, outer, assignments);
  }
}

function swapVariables(
  shell: Shell,
  values: ReadonlyMap<string, Alternatives<Variable>>,
): Map<string, Alternatives<Variable>> {
  const previous = new Map<string, Alternatives<Variable>>();
  for (const [name, alternatives] of values) {
    previous.set(name, alternativesOf(shell.state, VARIABLE, name));
    shell.state = withAlternatives(shell.state, VARIABLE, name, alternatives);
  }
  return previous;
}

function expandTracePrompt(shell: Shell): void {
  const prompt = readScalar(shell, 'PS4');
  if (prompt === undefined || shell.isInPrompt || (!isKnown(prompt) && !shell.session.loaderNames.has('PS4'))) return;
  const { expanded, substituted } = shell;
  shell.isInPrompt = true;
  shell.expanded = [];
  expandPrompt(shell, prompt);
  Object.assign(shell, { expanded, substituted, isInPrompt: false });
}
