import { isKnown } from '../../programs/word.ts';
import type { Shell } from '../shell.ts';
import { decodeEscapes } from '../words/escapes.ts';

const SNAPSHOT = /\/shell[-_]snapshots\/[^/]+$/;

/** As `declare -f` prints one. A string may hold a line with a lone brace too, so what follows must fit as well. */
const PRINTED = /^([\w:.-]+) \(\) \n\{ \n(?:(?:[^}\n].*)?\n)*\}\n(?=[\w:.-]+ \(\) \n|\n*# [A-Z]|\n*(?![\s\S]))/gm;
const QUOTED = /^eval \$'(([\w:.-]+) \(\) \\n[^'\\\n]*(?:\\.[^'\\\n]*)*)' > \/dev\/null 2>&1\n/gm;
const ENCODED = /^eval "\$\(echo '([\w+/=\n]+)' \| base64 -d\)" > \/dev\/null 2>&1\n/gm;
const DECODING = 'base64 -d </dev/null >/dev/null\n';

/**
 * An agent's runtime saves all of the user's functions in one file, and sources it ahead of every command. This notes
 * their texts, to be parsed if they are called, and returns the rest of the file.
 */
export function setFunctionsAside({ session }: Shell, path: string, text: string): string {
  if (!session.isStartingUp || !SNAPSHOT.test(path)) return text;
  const setAside = (name: string, read: () => string): string => {
    session.savedFunctions.set(name, { origin: path, read });
    return '';
  };
  let decodes = false;
  const rest = text
    .replace(PRINTED, (code, name) => setAside(name, () => code))
    .replace(QUOTED, (line, quoted, name) => setAside(name, () => unquote(quoted) ?? line))
    .replace(ENCODED, (line, encoded) => {
      const code = fromBase64(encoded);
      const name = /^([\w:.-]+) \(\) \n/.exec(code)?.[1];
      decodes ||= name !== undefined;
      return name === undefined ? line : setAside(name, () => code);
    });
  return decodes ? DECODING + rest : rest;
}

function unquote(quoted: string): string | undefined {
  const code = decodeEscapes(quoted, 'ansi-c');
  return isKnown(code) ? code : undefined;
}

function fromBase64(encoded: string): string {
  try {
    return decodeURIComponent(escape(atob(encoded)));
  } catch {
    return '';
  }
}
