import { singleQuoted } from '../host/terminal-text.ts';
import { type Fields, firstText, itemsOf } from './fields.ts';
import { type Action, copying, type FileVerb, moving, patch, running, textsIn, touching } from './tools.ts';

const RUNS = /\b(bash|shell|sh|exec|execute|run|terminal|process|spawn)\b/;
const QUERIES = /\b(sql|postgres(ql)?|mysql|sqlite|database|db|supabase|neon)\b/;
const PATH_FIELD = /^(file_?|notebook_?|absolute_?|relative_?|dir_?|target_?)?(paths?|files?|filename)(InProject)?$/i;
/** For any other tool, a directory is only where it works. */
const DIRECTORY = /\b(dir|directory|folder)\b/;
const SOURCE_FIELD = /^(source|src|old(?=_?path))(_?(path|file))?$/i;
const DESTINATION_FIELD = /^(destination|dest|dst|target|new(?=_?path))(_?(path|file))?$/i;

/** The first that fits the tool's name holds. */
const FILE_VERBS: readonly (readonly [RegExp, FileVerb])[] = [
  [/\b(delete|remove|rm|unlink)\b/, 'Delete'],
  [/\b(edit|replace|update|append|insert|patch)\b/, 'Edit'],
  [/\b(list|ls|tree|info|stat|glob|find|directory)\b/, 'List'],
  [/\b(write|create|save)\b/, 'Write'],
  [/\b(grep|search)\b/, 'Search'],
  [/\b(read|view|cat|open|get|upload)\b/, 'Read'],
];

/**
 * What an MCP tool, or one newer than its adapter, does by the usual meaning of its name and arguments.
 * The call itself comes first, so that a rule can name the tool.
 */
export function actionsOfUnlisted(tool: string, input: Fields): Action[] {
  const words = tool.replace(/(?<=[a-z])(?=[A-Z])|[\W_]+/g, ' ').toLowerCase();
  return [{ name: tool, files: [] }, ...commandsOf(words, input), ...fileUsesOf(words, input)];
}

function commandsOf(words: string, input: Fields): Action[] {
  const sql = firstText(input.sql, QUERIES.test(words) && input.query);
  if (sql) return [running('psql', sql)];
  if (!RUNS.test(words)) return [];
  const command = input.command ?? input.cmd;
  const directory = firstText(input.cwd, input.workdir, input.directory);
  return command ? [{ source: sourceOf(command, input.args), directory }] : [];
}

/** A command given as Bash, as an argument vector, or as a program and its arguments. */
export function sourceOf(command: unknown, args?: unknown): string {
  const quote = (word: unknown): string => singleQuoted(String(word));
  return [...(Array.isArray(command) ? command.map(quote) : [command]), ...itemsOf(args).map(quote)].join(' ');
}

function fileUsesOf(words: string, input: Fields): readonly Action[] {
  const patchField = Object.keys(input).find((key) => firstText(input[key])?.startsWith('*** Begin Patch'));
  if (patchField && /\bpatch\b/.test(words)) return patch(patchField)(input);
  const textsWhere = (fits: (key: string) => boolean): string[] => textsIn(input, Object.keys(input).filter(fits));
  const [from, to] = [SOURCE_FIELD, DESTINATION_FIELD].map((field) => textsWhere((key) => field.test(key))[0]);
  if (from && to && /\b(move|rename)\b/.test(words)) return [moving(from, to)];
  if (from && to && /\b(copy|cp)\b/.test(words)) return [copying(from, to)];
  const verb = FILE_VERBS.find(([pattern]) => pattern.test(words))?.[1];
  const paths = [
    ...textsWhere((key) => PATH_FIELD.test(key) || (DIRECTORY.test(key) && DIRECTORY.test(words))),
    ...textsWhere((key) => /^ur[il]s?$/.test(key)).filter((text) => text.startsWith('file://')),
  ];
  return verb && paths.length > 0 ? [touching(verb, paths)] : [];
}
