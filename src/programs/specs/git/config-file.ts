/** Section and name are in lower case, as git compares them; a subsection keeps its case. */
type ConfigLine = readonly [key: string, value: string];

const SKIPPED = /(?:\s+|[#;].*)*/y;
const HEADER = /\[([\w.-]*)(?:[ \t]+"((?:[^"\\\n]|\\.)*)")?\]/y;
const NAME = /([a-z][a-z\d-]*)[ \t]*(=?)/iy;
const VALUE_PART = /\\[\s\S]?|[ \t\r]+|[^\\ \t\r\n"#;]+|["#;]/y;
const ESCAPES: Readonly<Record<string, string>> = { '\\n': '\n', '\\t': '\t', '\\b': '\b', '\\\n': '' };

/** Reads the syntax of git-config(1). It stops at a line that git would die on. */
export function parseConfig(source: string): ConfigLine[] {
  const text = source.replaceAll('\r\n', '\n');
  const lines: ConfigLine[] = [];
  let at = 0;
  const take = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    if (match) at = pattern.lastIndex;
    return match;
  };

  let section = '';
  for (take(SKIPPED); at < text.length; take(SKIPPED)) {
    const header = take(HEADER);
    if (header) {
      const [, name = '', subsection] = header;
      section = name.toLowerCase() + (subsection === undefined ? '' : `.${subsection.replace(/\\(.)/g, '$1')}`);
      continue;
    }
    const [, name, equals] = take(NAME) ?? [];
    if (name === undefined) break;
    lines.push([`${section}.${name.toLowerCase()}`, equals ? readValue(() => take(VALUE_PART)?.[0]) : 'true']);
  }
  return lines;
}

function readValue(nextPart: () => string | undefined): string {
  let value = '';
  let blanks = '';
  let quoted = false;
  for (let part = nextPart(); part !== undefined; part = nextPart()) {
    if (!quoted && (part === '#' || part === ';')) {
      while (part !== undefined) part = part === '\\\n' ? undefined : nextPart();
      break;
    }
    if (!quoted && /^[ \t\r]/.test(part)) {
      if (value !== '') blanks += part;
      continue;
    }
    value += blanks;
    blanks = '';
    if (part === '"') quoted = !quoted;
    else value += part.startsWith('\\') ? (ESCAPES[part] ?? part.slice(1)) : part;
  }
  return value;
}

/** A key as `git -c` takes it, in the form that `parseConfig` gives. */
export function canonicalKey(key: string): string {
  return key.replace(/^[^.]*|[^.]*$/g, (part) => part.toLowerCase());
}
