const CONTROLS: Readonly<Record<string, string>> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };

const ESCAPE = /\\(?:[xu]\{([\da-fA-F]{1,6})\}|(x[\da-fA-F]{1,2}|u[\da-fA-F]{4}|U[\da-fA-F]{8})|([0-7]{1,3})|(.))/gs;

/** Decodes the backslash escapes that Python, Perl, Ruby and awk share. Python keeps the backslash of any other. */
export function decodeEscapes(literal: string, others: 'kept' | 'dropped'): string {
  return literal.replace(ESCAPE, (whole, braced, lettered, octal, character) => {
    const point = octal ? Number.parseInt(octal, 8) : Number.parseInt(braced ?? lettered?.slice(1), 16);
    if (point <= 0x10ffff) return String.fromCodePoint(point);
    if (character === undefined) return whole;
    if (character === '\n' && others === 'kept') return '';
    return CONTROLS[character] ?? (others === 'dropped' || '\\\'"'.includes(character) ? character : whole);
  });
}
