const CONTROLS: Readonly<Record<string, string>> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };

const ESCAPE = /\\(?:[xu]\{([\da-f]{1,6})\}|x([\da-f]{1,2})|u([\da-f]{4})|([0-7]{1,3})|(.))/gis;

/** Decodes the backslash escapes that Python, Perl, Ruby and awk share. Python keeps the backslash of any other. */
export function decodeEscapes(literal: string, others: 'kept' | 'dropped'): string {
  return literal.replace(ESCAPE, (whole, braced, byte, unit, octal, character) => {
    const point = octal ? Number.parseInt(octal, 8) : Number.parseInt(braced ?? byte ?? unit, 16);
    if (point <= 0x10ffff) return String.fromCodePoint(point);
    if (character === undefined) return whole;
    if (character === '\n' && others === 'kept') return '';
    return CONTROLS[character] ?? (others === 'dropped' || '\\\'"'.includes(character) ? character : whole);
  });
}
