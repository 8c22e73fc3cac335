/** A JSON object from a runtime. Runtimes add fields freely, so only those in use are checked. */
export type Fields = Readonly<Record<string, unknown>>;

export function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function requireFields(value: unknown, name: string): Fields {
  if (!isFields(value)) throw new Error(`${name} is not a JSON object`);
  return value;
}

export function requireText(value: unknown, name: string): string {
  if (typeof value !== 'string') throw new Error(`${name} is not a string`);
  return value;
}

/** The first of the values that is a text and not empty. */
export function firstText(...values: readonly unknown[]): string | undefined {
  return values.find((value): value is string => typeof value === 'string' && value !== '');
}

/** What lies at a path of keys, if anything. */
export function valueAt(value: unknown, ...keys: readonly (string | number)[]): unknown {
  return keys.reduce<unknown>(
    (outer, key) =>
      typeof outer === 'object' && outer && Object.hasOwn(outer, key) ? (outer as Fields)[key] : undefined,
    value,
  );
}

/** The items of a list, a lone value as one item, and nothing as none. */
export function itemsOf(value: unknown): readonly unknown[] {
  return [value ?? []].flat();
}
