import { baseNameOfWord, directoryName, resolveWord } from '../paths.ts';
import type { FileAccess } from '../spec.ts';
import { ANY_NAME, concat, isKnown, leadingText, replaceMarker, unknownWord } from '../word.ts';
import type { Host } from './host.ts';
import type { Handler, Use } from './language.ts';
import {
  FROM,
  isSeveral,
  itemsOf,
  joinValues,
  listValue,
  mapValue,
  namedValue,
  textValue,
  UNKNOWN,
  UNKNOWN_ITEMS,
  type Value,
} from './value.ts';

// Library functions that the languages have in common, under names of their own.

const BUILTIN_AND_PROGRAM = /^\s*(echo|printf|pwd|test|true|false|kill|time)(\s|$)/;
const SHELL_SYNTAX = /[$&*(){}[\]'";\\|?<>~`]/;

/** Paths given one by one or in lists, without options and blocks. */
export function pathsOf(values: readonly Value[]): Value[] {
  return values.flatMap((value) => value.items ?? (value.entries || value.closure ? [] : value));
}

/** It acts on one path, which is the argument at `index`. */
export function touches(access: FileAccess, recursive = false, index = 0): Handler {
  return (use, host) => host.touch(access, use.at(index, 'path'), { recursive });
}

/** It acts on every argument from `first` on. */
export function touchesAll(access: FileAccess, recursive = false, first = 0): Handler {
  return (use, host) => {
    for (const path of pathsOf(use.args.slice(first))) host.touch(access, path, { recursive });
  };
}

export const reads: Handler = (use, host) => host.read(use.at(0));

export function copies(recursive: boolean): Handler {
  return (use, host) => copy(use.at(0, 'src'), use.at(1, 'dst'), recursive, host);
}

export const moves: Handler = (use, host) => move(use.at(0, 'src'), use.at(1, 'dst'), host);

export const links: Handler = (use, host) => host.touch('write', use.at(1, 'dst'), { linkTo: use.at(0, 'src').word });

function copy(sources: Value, target: Value, recursive: boolean, host: Host): void {
  for (const source of pathsOf([sources])) {
    host.touch('read', source, { recursive });
    host.touch('write', target, { copyOf: source.word });
  }
}

export function move(sources: Value, target: Value, host: Host): void {
  for (const source of pathsOf([sources])) {
    host.touch('write', target, { copyOf: source.word });
    host.touch('delete', source, { recursive: true, moved: true });
  }
}

/** Opens a file with a mode as `fopen` takes it. */
export function openFile(path: Value, mode: Value | undefined, host: Host): Value {
  const flags = isKnown(mode?.word) ? mode.word.replace(/:.*/, '') : 'r';
  if (/[wx]/.test(flags)) host.touch('write', path);
  else if (/[a+]/.test(flags)) host.touch('edit', path);
  return /[r+]/.test(flags) ? host.read(path) : UNKNOWN;
}

export const changesDirectory: Handler = (use, host) => host.moveTo(use.at(0).word);

export const home: Handler = (_use, host) => textValue(host.home);

export const workingDirectory: Handler = (_use, host) => textValue(host.cwd);

export const tempDirectory: Handler = (_use, host) => host.variable('TMPDIR', textValue('/tmp'));

export const tempPath: Handler = () => textValue(concat('/tmp/', unknownWord('temp', [], ANY_NAME)));

/** Joins paths; an absolute one starts afresh. */
export function resolvePaths(parts: readonly Value[]): Value {
  const start = parts.findLastIndex(({ word }) => leadingText(word).startsWith('/'));
  return joinValues(parts.slice(Math.max(start, 0)), '/');
}

export const joinsPaths: Handler = (use) => joinValues(use.args, '/');

export function absolutePath(path: Value, host: Host): Value {
  return textValue(resolveWord(host.cwd, path.word), path.origins);
}

export function parentPath({ word, origins }: Value): Value {
  return isKnown(word) && word !== '~' ? textValue(directoryName(word), origins) : UNKNOWN;
}

export const lastComponent: Handler = (use) => textValue(baseNameOfWord(use.at(0).word), use.origins);

/** The files that a pattern of `*` wildcards names. */
export function globbed({ word }: Value): Value {
  if (!isKnown(word) || /[?[{\s]|\*\*/.test(word)) return UNKNOWN;
  const pattern = replaceMarker(word, '*', unknownWord('glob', [], { fits: 'glob', glob: '*' }));
  return listValue([textValue(isKnown(pattern) ? pattern : { ...pattern, splits: true })]);
}

export const runsShell: Handler = (use, host) => {
  host.startShell(use.at(0, 'cmd'), use);
  return UNKNOWN;
};

/** Perl's and Ruby's `system`: one string is a command line, and several are an argument vector. */
export function runCommand(values: readonly Value[], use: Use, host: Host): Value {
  const words = pathsOf(values);
  const [line] = words;
  if (!line || words.length > 1) {
    host.start(words, use);
    return UNKNOWN;
  }
  host.startShell(line, use);
  // They skip the shell for a line without its syntax, and then exec what would have been a builtin.
  const [, program] = BUILTIN_AND_PROGRAM.exec(leadingText(line.word)) ?? [];
  if (program && !SHELL_SYNTAX.test(leadingText(line.word))) {
    host.start(splitWords(line, undefined)?.items ?? [textValue(program), UNKNOWN_ITEMS], use);
  }
  return UNKNOWN;
}

export const runsCommand: Handler = (use, host) => runCommand(use.args, use, host);

export const evaluates: Handler = (use, host) => host.evaluate(use.at(0), use);

export const computedFunction: Handler = (_use, host) => host.hole('calls a function whose name it computes');

export const runsFiles: Handler = (_use, host) => {
  host.conduct.scope = 'open';
};

export const prints: Handler = (use, host) => {
  host.output(use.origins);
  // Printing a variable is what `printenv` does, and is judged as that.
  for (const { variable } of use.args)
    if (variable) host.conduct.runsCommand(['printenv', variable], { inProcess: true });
};

export const decodes: Handler = (use) => namedValue('', use.origins | FROM.decoding);

export const communicates: Handler = (use, host) => host.communicate(use.origins);

export const opensSocket: Handler = (use, host) => {
  host.usesSocket = true;
  return host.communicate(use.origins);
};

export const listens: Handler = (use, host) => {
  host.conduct.effects.add('network:listen');
  return opensSocket(use, host);
};

export const redirectsStreams: Handler = (_use, host) => {
  host.redirectsStreams = true;
};

export const standardInput = (): Value => namedValue('stdin', FROM.stdin);

export const environment = (host: Host): Value => host.environment;

export const interpreter = (host: Host): Value => textValue(host.launch.program, 0, 'interpreter');

/** The arguments of the code, after the entries that the interpreter puts first. */
export function argumentsAfter(...first: readonly Value[]): (host: Host) => Value {
  return (host) => listValue([...first, ...host.launch.args.map((word) => textValue(word))]);
}

/** One map with the entries of all the arguments, keywords last. */
export const mergesMaps: Handler = (use) => {
  const entries = new Map([...use.args.flatMap((arg) => [...(arg.entries ?? [])]), ...use.keywords]);
  return mapValue(entries, use.origins);
};

export const variableNames: Handler = () => namedValue('', FROM.variableNames);

export const readsVariable: Handler = (use, host) =>
  use.at(0).origins & FROM.variableNames ? namedValue('', FROM.environment) : host.variable(use.at(0).word, use.at(1));

/** Its result holds nothing of its arguments, as a length does not. */
export const measures: Handler = () => UNKNOWN;

export const firstArgument: Handler = (use) => use.at(0);

export const itself: Handler = (use) => use.self;

export const asText: Handler = (use) => textValue(use.at(0).word, use.origins);

export function splitWords({ word, origins }: Value, separator: Value | undefined): Value | undefined {
  if (!isKnown(word) || (separator && (!isKnown(separator.word) || separator.word === ''))) return undefined;
  const parts = separator ? word.split(separator.word as string) : word.trim().split(/\s+/);
  return listValue(parts.map((part) => textValue(part, origins)));
}

export const splits: Handler = (use) => (use.args.length > 1 ? undefined : splitWords(use.self, use.args[0]));

export function joinItems(collection: Value, separator: Value): Value | undefined {
  return collection.items && isKnown(separator.word) ? joinValues(collection.items, separator.word) : undefined;
}

/** Fills a template's placeholders in order. Only a `plain` one shows its value unchanged. */
export function fillTemplate(template: Value, placeholder: RegExp, plain: RegExp, values: readonly Value[]): Value {
  if (!isKnown(template.word) || values.some(isSeveral)) return joinValues([UNKNOWN, ...values]);
  let next = 0;
  const parts = template.word.split(placeholder).map((part, index) => {
    if (index % 2 === 0) return textValue(part);
    if (part.length === 2 && part[0] === part[1]) return textValue(part.slice(1));
    const value = values[next++] ?? UNKNOWN;
    return plain.test(part) ? value : namedValue('', value.origins);
  });
  return joinValues(parts);
}

function printf(template: Value, values: readonly Value[]): Value {
  return fillTemplate(template, /(%(?:\(\w*\))?[-+ #\d.]*[a-zA-Z%])/, /^%[sd]$/, values);
}

export const formats: Handler = (use) => printf(use.at(0), use.args.slice(1));

export const formatsSelf: Handler = (use) =>
  use.self.name === 'str' ? printf(use.self, use.at(0).items ?? [use.at(0)]) : undefined;

/** The code may append under a condition or in a loop, so the list only keeps what it began with. */
export const appends: Handler = ({ self }) => {
  const items = itemsOf(self);
  if (items.at(-1) !== UNKNOWN_ITEMS) self.items = [...items, UNKNOWN_ITEMS];
};

export const rearranges: Handler = ({ self }) => {
  self.items = [UNKNOWN_ITEMS];
};

export const iterates: Handler = (use) => {
  const callback = use.args.at(-1) ?? UNKNOWN;
  use.engine.forEach(use.self, (item) => use.callBack(callback, [item]));
};
