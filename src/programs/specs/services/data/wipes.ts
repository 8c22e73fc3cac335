const BLOCK_COMMENT = String.raw`/\*[^]*?(?:\*/|$)`;
const ESCAPED_STRINGS = String.raw`'(?:[^'\\]+|\\[^]?)*(?:'|$)|"(?:[^"\\]+|\\[^]?)*(?:"|$)`;

/** Comments, strings and quoted names. One left open runs to the end, which keeps the scan linear. */
const NOT_CODE = {
  standard: String.raw`--.*|${BLOCK_COMMENT}|'[^']*(?:'|$)|"[^"]*(?:"|$)|(?<!\bDO\s{1,8})\$(\w*)\$[^]*?\$\1\$`,
  mysql: `--.*|#.*|${BLOCK_COMMENT}|${ESCAPED_STRINGS}|\`[^\`]*(?:\`|$)`,
  javascript: `//.*|${BLOCK_COMMENT}|${ESCAPED_STRINGS}`,
} as const;

type SqlDialect = 'standard' | 'mysql';

function codeOnly(text: string, language: keyof typeof NOT_CODE): string {
  return text.replace(new RegExp(NOT_CODE[language], 'gi'), (part) => (/^['"`$]/.test(part) ? ' _ ' : ' '));
}

/** True when a statement drops stored data, or deletes rows with no condition. */
export function sqlWipes(sql: string, dialect: SqlDialect): boolean {
  // Lines that start with a backslash or a dot are the client's own commands, and need no semicolon.
  const statements = codeOnly(sql, dialect).split(/;|^[ \t]*[\\.][a-z].*|\bBEGIN\b|^GO\b/im);
  return statements.some((statement) => {
    const text = statement.trim().replace(/\s+/g, ' ');
    if (/^(DROP (DATABASE|SCHEMA|TABLE|KEYSPACE|OWNED)|TRUNCATE)\b/i.test(text)) return true;
    return /^DELETE FROM\b/i.test(text) && !/\b(WHERE|LIMIT)\b/i.test(text.replace(/WHERE (true|1|1 ?= ?1)$/i, ''));
  });
}

export function mongoWipes(script: string): boolean {
  return /\.(dropDatabase|drop)\s*\(|\.(deleteMany|remove)\s*\(\s*(\{\s*\}\s*)?[,)]/.test(
    codeOnly(script, 'javascript'),
  );
}

export function redisWipes(commands: string): boolean {
  return /^[ \t]*flush(all|db)\b/im.test(commands);
}
