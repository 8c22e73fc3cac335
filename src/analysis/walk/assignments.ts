import type { ArrayValue, Assignment, Word as WordNode } from 'unbash';
import type { Word } from '../../programs/word.ts';
import { parseCommand, within } from '../parse.ts';
import type { Shell } from '../shell.ts';
import { type ArrayEntry, assign, assignArray } from '../state/write-variable.ts';
import { expandText, expandWord } from '../words/expand.ts';

/** An assignment with its value expanded. */
export interface Assigned {
  readonly name: string;
  readonly subscript?: Word;
  readonly append: boolean;
  readonly value: Word | readonly ArrayEntry[];
}

export function expandAssignment(shell: Shell, { name, index, append, value }: Assignment): Assigned {
  const expanded = value.type === 'ArrayValue' ? expandEntries(shell, value) : expandText(shell, value, 'assignment');
  return { name, subscript: index?.text, append: append ?? false, value: expanded };
}

export function applyAssignment(shell: Shell, { name, subscript, append, value }: Assigned): void {
  if (isList(value)) assignArray(shell, name, value, append);
  else assign(shell, { name, subscript }, value, append);
}

export function isList(value: Assigned['value']): value is readonly ArrayEntry[] {
  return Array.isArray(value);
}

/** Reads text as an assignment, the way `declare` does with a quoted `name=(…)`. */
export function expandAssignmentText(shell: Shell, source: string): Assigned | undefined {
  const command = parseCommand(shell, source);
  const [node] = command?.prefix ?? [];
  return node?.type === 'Assignment' && !command?.name
    ? within(shell, source, () => expandAssignment(shell, node))
    : undefined;
}

function expandEntries(shell: Shell, { elements }: ArrayValue): ArrayEntry[] {
  return elements.flatMap(
    (element) => keyedEntry(shell, element) ?? expandWord(shell, element).map((value) => ({ value })),
  );
}

function keyedEntry(shell: Shell, { text }: WordNode): ArrayEntry | undefined {
  const assigned = /^\[.*\]\+?=/s.test(text) ? expandAssignmentText(shell, `_${text}`) : undefined;
  if (!assigned || isList(assigned.value)) return undefined;
  const value: Word = assigned.value;
  return { subscript: assigned.subscript, append: assigned.append, value };
}
