import { readFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { parse, patch } from '@decimalturn/toml-patch';
import { applyEdits, modify } from 'jsonc-parser';
import { parseDocument } from '../../policy/formats/document.ts';
import { type PolicyFile, readLayer } from '../../policy/formats/read-layer.ts';
import type { GuardLevel } from '../../policy/policy.ts';
import { isPresent, readText } from '../policy/read-text.ts';

type Levels = Readonly<Record<string, GuardLevel>>;

const BOM = '\ufeff';

/** The text of a policy file with these levels set, and its comments and layout as they were. */
export async function textWithLevels(file: PolicyFile, levels: Levels, home: string): Promise<string> {
  const { path } = file;
  const exists = isPresent(path);
  const before = exists ? readText(path) : 'version = 1\n';
  await readLayer(file, before, home);
  const after = path.endsWith('.json') ? editJson(before, levels) : editToml(before, levels);

  const old = await plainValue(path, before);
  if (!isDeepStrictEqual(await plainValue(path, after), { ...old, guards: { ...old.guards, ...levels } })) {
    throw new Error(`cannot edit ${path} without disturbing the rest of it; set the level there by hand`);
  }
  return exists && readFileSync(path, 'utf8').startsWith(BOM) ? BOM + after : after;
}

function editToml(text: string, levels: Levels): string {
  const value = parse(text);
  const edited = patch(text, { ...value, guards: { ...value.guards, ...levels } });
  return text === '' ? `${edited}\n` : edited;
}

function editJson(text: string, levels: Levels): string {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: indent[0] === ' ', tabSize: indent.length };
  return Object.entries(levels).reduce(
    (edited, [id, level]) => applyEdits(edited, modify(edited, ['guards', id], level, { formattingOptions })),
    text,
  );
}

/** Parsers differ in the prototypes that they give their objects. */
async function plainValue(path: string, text: string): Promise<{ guards?: Levels }> {
  return structuredClone((await parseDocument(path, text)).value) as { guards?: Levels };
}
