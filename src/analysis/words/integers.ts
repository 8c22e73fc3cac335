const DIGITS = '0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ@_';

/** Decimal, `0x` hexadecimal, `0` octal or `base#digits`; `undefined` when Bash would reject it. */
export function parseInteger(text: string): bigint | undefined {
  const [, prefix, digits = ''] = /^(\d+#|0[xX]|0(?=.))?(.{1,128})$/.exec(text) ?? [];
  const base = prefix === undefined ? 10 : prefix.endsWith('#') ? Number.parseInt(prefix, 10) : prefix === '0' ? 8 : 16;
  if (digits === '' || base < 2 || base > 64) return undefined;
  let value = 0n;
  for (const character of base <= 36 ? digits.toLowerCase() : digits) {
    const digit = DIGITS.indexOf(character);
    if (digit < 0 || digit >= base) return undefined;
    value = value * BigInt(base) + BigInt(digit);
  }
  return BigInt.asIntN(64, value);
}

const OPERATORS: Readonly<Record<string, (left: bigint, right: bigint) => bigint | boolean | undefined>> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => (b === 0n ? undefined : a / b),
  '%': (a, b) => (b === 0n ? undefined : a % b),
  '**': (a, b) => (b < 0n || b > 128n ? undefined : a ** b),
  '<<': (a, b) => (b < 0n || b > 63n ? undefined : a << b),
  '>>': (a, b) => (b < 0n || b > 63n ? undefined : a >> b),
  '&': (a, b) => a & b,
  '|': (a, b) => a | b,
  '^': (a, b) => a ^ b,
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
  '==': (a, b) => a === b,
  '!=': (a, b) => a !== b,
};

/** One operation on Bash's 64-bit integers. `undefined` is an unknown value, or an error. */
export function applyBinary(operator: string, left: bigint | undefined, right: bigint | undefined): bigint | undefined {
  const result = left === undefined || right === undefined ? undefined : OPERATORS[operator]?.(left, right);
  return result === undefined ? undefined : BigInt.asIntN(64, BigInt(result));
}
