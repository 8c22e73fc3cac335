import { singleQuoted } from '../host/terminal-text.ts';
import type { FileUse } from '../programs/conduct.ts';
import { type Fields, firstText, isFields, itemsOf, requireText } from './fields.ts';

/** One thing that a tool call does, whatever the runtime calls it. */
export type Action = CommandAction | FileAction;

export interface CommandAction {
  /** Bash that does what the call does. */
  readonly source: string;
  readonly directory?: string;
  /** The argument that holds this very text, when the runtime hands it to its own shell. */
  readonly field?: string;
  /** It is typed into a running program, which need not be a shell. */
  readonly isTyped?: true;
}

export interface FileAction {
  /** What rules and reasons call it. */
  readonly name: string;
  readonly files: readonly (FileUse & { readonly path: string })[];
}

/** Reads a call's arguments. Throws when they lack what the tool needs. */
export type Tool = (input: Fields) => readonly Action[];

const FILE_USES = {
  Read: { access: 'read' },
  Search: { access: 'read', recursive: true },
  List: { access: 'list' },
  Write: { access: 'write' },
  Edit: { access: 'edit' },
  Delete: { access: 'delete', recursive: true },
} as const;

export type FileVerb = keyof typeof FILE_USES;

export function touching(name: FileVerb, paths: readonly string[]): FileAction {
  return { name, files: paths.map((path) => ({ ...FILE_USES[name], path })) };
}

/** The runtime's own shell tool. */
export function shell(field = 'command', ...directoryFields: readonly string[]): Tool {
  return (input) => [
    {
      source: requireText(input[field], field),
      directory: firstText(...directoryFields.map((key) => input[key])),
      field,
    },
  ];
}

/** Code for another program, judged as `PROGRAM -c CODE` is. */
export function code(program: string, field: string): Tool {
  return (input) => [running(program, requireText(input[field], field))];
}

export function running(program: string, text: string): CommandAction {
  return { source: `${program} -c ${singleQuoted(text)}` };
}

/** Input for a command that is already running. */
export function typed(...fields: readonly string[]): Tool {
  return (input) => textsIn(input, fields).map((source) => ({ source, isTyped: true }));
}

/** A tool that reads, writes, edits or deletes the paths in any of the fields. */
export function file(verb: FileVerb, ...fields: readonly string[]): Tool {
  return (input) => {
    const paths = textsIn(input, fields);
    if (paths.length === 0) throw new Error(`${fields[0]} is not a path`);
    return [touching(verb, paths)];
  };
}

export function list(field = 'path'): Tool {
  return (input) => [touching('List', [firstText(input[field]) ?? '.'])];
}

/** A search through contents. A filter such as `.env*` or `*.{key,pem}` aims it at files of those names. */
export function search(field = 'path', filterField = 'glob'): Tool {
  return (input) => {
    const given = textsIn(input, [field]);
    const roots = given.length > 0 ? given : ['.'];
    const names = textsIn(input, [filterField]).flatMap(namesSelectedBy);
    return [touching('Search', [...roots, ...roots.flatMap((root) => names.map((name) => `${root}/${name}`))])];
  };
}

function namesSelectedBy(filter: string): string[] {
  if (filter.startsWith('!')) return [];
  const [, before = filter, choices = '', after = ''] = /^([^{]*)\{([^}]*)\}(.*)$/s.exec(filter) ?? [];
  return choices
    .split(',')
    .map((choice) => `${before}${choice}${after}`.replaceAll('**/', '').replace(/(?<=\w)\*+$/, ''));
}

const PATCH_HEADER = /^[ \t]*\*\*\* ?(Add File|Update File|Delete File|Move File|Move to): *(.*)$/gm;

/** A patch in the `*** Begin Patch` format. */
export function patch(...fields: readonly string[]): Tool {
  return (input) => {
    const text = requireText(firstText(...fields.map((field) => input[field])), fields.join(' or '));
    const actions: FileAction[] = [];
    let previous = '';
    for (const [, header, rest = ''] of text.matchAll(PATCH_HEADER)) {
      const path = rest.trim();
      const [from = '', to = ''] = header === 'Move to' ? [previous, path] : path.split(' -> ');
      if (header?.startsWith('Move')) actions.push(moving(from, to));
      else if (header === 'Delete File') actions.push({ name: 'Delete', files: [{ access: 'delete', path }] });
      else actions.push(touching(header === 'Add File' ? 'Write' : 'Edit', [path]));
      previous = path;
    }
    if (actions.length === 0) throw new Error('the patch names no file');
    return actions;
  };
}

export function moving(from: string, to: string): FileAction {
  return {
    name: 'Move',
    files: [
      { access: 'write', path: to, copyOf: from, recursive: true },
      { access: 'delete', path: from, moved: true, recursive: true },
    ],
  };
}

export function copying(from: string, to: string): FileAction {
  return {
    name: 'Write',
    files: [
      { access: 'write', path: to, copyOf: from, recursive: true },
      { access: 'read', path: from, recursive: true },
    ],
  };
}

/** The texts in some fields, each a text, a list of them, or a list of objects with a `path`. */
export function textsIn(input: Fields, fields: readonly string[]): string[] {
  return fields
    .flatMap((field) => itemsOf(input[field]))
    .flatMap((item) => firstText(isFields(item) ? (item.path ?? item.filePath) : item) ?? []);
}
