/** A cache that holds at most `capacity` entries, and forgets the oldest first. */
export class Recent<Value> {
  readonly #entries = new Map<string, Value>();

  constructor(private readonly capacity: number) {}

  /** The value kept under `key`, which `compute` supplies the first time. Without a key, nothing is kept. */
  get(key: string | undefined, compute: () => Value): Value {
    if (key === undefined) return compute();
    const kept = this.peek(key);
    return kept !== undefined || this.#entries.has(key) ? (kept as Value) : this.set(key, compute());
  }

  peek(key: string): Value | undefined {
    return this.#entries.get(key);
  }

  set(key: string, value: Value): Value {
    this.#entries.delete(key);
    if (this.#entries.size >= this.capacity) this.#entries.delete(this.#entries.keys().next().value as string);
    this.#entries.set(key, value);
    return value;
  }
}
