import type { Call } from './call.ts';
import { Conduct } from './conduct.ts';
import { resolveWord } from './paths.ts';
import { readArgv } from './read-argv.ts';
import { Recent } from './recent.ts';
import type { CommandSpec, Role, Surroundings, Traits } from './spec.ts';
import { isKnown, unknownWords, type Word } from './word.ts';

export interface Interpretation {
  readonly call: Call;
  readonly conduct: Conduct;
}

/** What a call does, according to its spec. */
export function interpret(
  program: string,
  spec: CommandSpec,
  argv: readonly Word[],
  surroundings: Surroundings,
): Interpretation {
  const { call, specs, syntax, values } = readArgv(program, spec, argv);
  const conduct = new Conduct();
  const { operands, recursive } = applyTraits(specs, call, conduct);
  for (const [role, value] of values) applyRole(role, value, recursive, conduct);
  if (operands) applyOperands(partsOf(operands), call.operands, recursive, conduct);
  for (const { refine } of specs) refine?.(call, conduct, surroundings);

  const hasUnlisted = call.options.some(({ name, unlisted }) => unlisted && name !== '--help' && name !== '--version');
  if (!syntax.anyOption && (call.uncertain || hasUnlisted)) conduct.harmless = false;
  if (asksForHelp(call, surroundings)) conduct.inert = true;
  if (conduct.inert) dropChanges(conduct);
  return { call, conduct };
}

const lists = new Recent<readonly string[]>(4096);

/** The items of one of a spec's lists. */
function partsOf(list: string): readonly string[] {
  return lists.peek(list) ?? lists.set(list, list.split(/[ |]/));
}

function asksForHelp(call: Call, surroundings: Surroundings): boolean {
  const at = call.options.findIndex((option) => option.name === '--help');
  // After an unlisted option, `--help` may be that option's value, and an unknown word may be `--`.
  if (at < 0 || call.options[at - 1]?.unlisted || (call.uncertain && call.argv[1] !== '--help')) return false;
  if (call.switchOf('--help') !== 'on') return false;
  // POSIXLY_CORRECT makes getopt stop at the first operand.
  const inOrder =
    isKnown(surroundings.env('POSIXLY_CORRECT')) || surroundings.exported('POSIXLY_CORRECT') !== undefined;
  return !inOrder || call.operands.length === 0;
}

function applyTraits(specs: readonly CommandSpec[], call: Call, conduct: Conduct): Traits {
  let operands: string | undefined;
  let recursive: boolean | undefined;
  const apply = (traits: Traits): void => {
    for (const effect of traits.effects ?? []) conduct.effects.add(effect);
    if (traits.helpers) conduct.helpers.push(...traits.helpers);
    conduct.scope = traits.scope ?? conduct.scope;
    conduct.harmless = traits.harmless ?? conduct.harmless;
    conduct.inert = traits.inert ?? conduct.inert;
    operands = traits.operands ?? operands;
    recursive = traits.recursive ?? recursive;
  };
  for (const spec of specs) {
    operands = undefined;
    conduct.harmless = false;
    apply(spec);
  }
  for (const { when } of specs) {
    if (call.options.length === 0) break;
    for (const key in when) if (holds(when[key] as Traits, partsOf(key), call)) apply(when[key] as Traits);
  }
  return { operands, recursive };
}

/** A dry run counts only when it is surely not taken back. */
function holds({ inert }: Traits, options: readonly string[], call: Call): boolean {
  return inert ? options.some((name) => call.switchOf(name) === 'on') : call.has(...options);
}

function applyOperands(
  roles: readonly string[],
  operands: readonly Word[],
  recursive: boolean | undefined,
  conduct: Conduct,
): void {
  let next = 0;
  roles.forEach((role, position) => {
    if (role === 'command') {
      conduct.runsCommand(operands.slice(next));
      return;
    }
    const repeats = role.endsWith('...');
    const end = repeats ? Math.max(next, operands.length - (roles.length - position - 1)) : next + 1;
    for (const operand of operands.slice(next, end)) {
      applyRole((repeats ? role.slice(0, -3) : role) as Role, operand, recursive, conduct);
    }
    next = end;
  });
}

function applyRole(role: Role, word: Word, recursive: boolean | undefined, conduct: Conduct): void {
  switch (role) {
    case 'text':
      return;
    case 'chdir':
      conduct.directory = conduct.directory === undefined ? word : resolveWord(conduct.directory, word);
      return;
    case 'shell':
      conduct.runsShell(word);
      return;
    case 'command':
    case 'program':
      conduct.runsCommand([word, unknownWords('program')]);
      return;
    default:
      // By convention a lone dash is a standard stream, where one would do.
      if (word !== '-' || (role !== 'read' && role !== 'write'))
        conduct.files.push({ access: role, path: word, recursive });
  }
}

function dropChanges(conduct: Conduct): void {
  conduct.files = conduct.files.filter(({ access }) => access === 'read' || access === 'list');
  for (const effect of conduct.effects) {
    if (!effect.startsWith('network') && effect !== 'privilege') conduct.effects.delete(effect);
  }
}
