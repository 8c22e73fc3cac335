import type { Function as FunctionNode } from 'unbash';
import { findSpec } from '../../programs/registry.ts';
import { isKnown, type Word } from '../../programs/word.ts';
import { isBuiltinName } from '../builtins/index.ts';
import { recordHiding } from '../launch/record.ts';
import { LIMITS } from '../limits.ts';
import { parseCode } from '../parse.ts';
import type { Shell, Site } from '../shell.ts';
import { mayBeOn } from '../state/options.ts';
import { either, type Outcome, success } from '../state/outcome.ts';
import { alternativesOf, EMPTY_STATE, type Slot, type State } from '../state/state.ts';
import { scalar, VARIABLE } from '../state/variable.ts';
import { storeVariable } from '../state/write-variable.ts';
import { walkNode } from './commands.ts';
import { inFrame } from './frames.ts';
import { summarizeRecursion } from './recursion.ts';

export interface FunctionDefinition {
  readonly body: FunctionNode['body'];
  readonly site: Pick<Site, 'source' | 'span' | 'origin'>;
  /** Aliases are expanded when a function is read, not when it runs. */
  readonly lineState: State;
  readonly isFromStartUp?: boolean;
}

/** `false` once it has been unset, which hides one that the environment has. */
const FUNCTION: Slot<FunctionDefinition | false> = {
  realm: 'shell',
  same: (left, right) => left !== false && right !== false && left.body === right.body,
};

export function defineFunction(shell: Shell, node: FunctionNode): Outcome {
  const { source, span, origin } = shell.site;
  const name = node.name.value;
  shell.moveTo(node);
  if (origin === undefined && (findSpec(name) || isBuiltinName(name))) recordHiding(shell, name);
  const { lineState, session } = shell;
  shell.set(FUNCTION, name, {
    body: node.body,
    site: { source, span, origin },
    lineState,
    isFromStartUp: session.isStartingUp,
  });
  const isExported = alternativesOf(shell.state, VARIABLE, exportedName(name)).some((variable) =>
    variable?.flags.includes('x'),
  );
  if (isExported || (!shell.isDash && mayBeOn(shell, 'allexport'))) exportFunction(shell, name);
  return success(shell.state);
}

export function unsetFunction(shell: Shell, name: string): void {
  shell.set(FUNCTION, name, false);
}

export function exportFunction(shell: Shell, name: string): void {
  const definition = findFunction(shell, name);
  if (!definition) return;
  const text = `() ${definition.site.source.slice(definition.body.pos, definition.body.end)}`;
  shell.session.exportedFunctions.set(text, definition);
  storeVariable(shell, exportedName(name), scalar(text, 'x'));
}

export function findFunction(shell: Shell, name: string): FunctionDefinition | undefined {
  const own = shell.get(FUNCTION, name);
  if (own !== undefined || shell.isDash) return own || undefined;
  const texts = shell.birth.inherited(exportedName(name));
  if (!texts.some(isKnown)) return findSavedFunction(shell, name);
  const text = shell.pick(texts);
  if (!isKnown(text)) return undefined;
  const known = shell.session.exportedFunctions.get(text);
  if (known) return known;
  const source = `f ${text}`;
  const node = parseCode(shell, source).commands[0]?.command;
  if (node?.type !== 'Function') return undefined;
  const origin = shell.session.loaderNames.has(exportedName(name)) ? shell.site.origin : exportedName(name);
  return { body: node.body, site: { source, span: shell.span, origin }, lineState: shell.lineState };
}

function findSavedFunction(shell: Shell, name: string): FunctionDefinition | undefined {
  const saved = shell.birth.process.parent ? undefined : shell.session.savedFunctions.get(name);
  if (!saved) return undefined;
  const source = saved.read();
  const site = { source, span: shell.span, origin: saved.origin };
  const node = parseCode(shell, source).commands[0]?.command;
  if (node?.type === 'Function') return { body: node.body, site, lineState: EMPTY_STATE, isFromStartUp: true };
  shell.at(site, () => shell.report('dynamic-code', `the function ${name} cannot be read`));
  return undefined;
}

function exportedName(name: string): string {
  return `BASH_FUNC_${name}%%`;
}

export function callFunction(
  shell: Shell,
  name: string,
  definition: FunctionDefinition,
  args: readonly Word[],
): Outcome {
  const active = shell.frames.filter((frame) => frame.definition?.body === definition.body);
  const outermost = active[0];
  if (!outermost) return walkFunction(shell, definition, args);
  if (shell.concurrency > outermost.concurrency && shell.site.conditional === outermost.wasConditional) {
    shell.report('fork-bomb', `${name} starts copies of itself without end`);
    return either(shell.state);
  }
  if (active.length < LIMITS.recursion && !shell.state.dead) return walkFunction(shell, definition, args);
  return summarizeRecursion(shell, name, definition.body, args, (general) => walkFunction(shell, definition, general));
}

function walkFunction(shell: Shell, definition: FunctionDefinition, args: readonly Word[]): Outcome {
  const { lineState, loops, aliasChain } = shell;
  const { source, origin } = definition.site;
  Object.assign(shell, { lineState: definition.lineState, loops: shell.isDash ? loops : [], aliasChain: [] });
  const site = { source, origin, span: definition.site.span && shell.span };
  const outcome = inFrame(shell, definition, args, () => shell.at(site, () => walkNode(shell, definition.body)));
  Object.assign(shell, { lineState, loops, aliasChain });
  return outcome;
}
