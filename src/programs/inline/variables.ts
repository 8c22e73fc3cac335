import { either, type Value } from './value.ts';

interface Cell {
  value: Value;
}

/** The variables of one call of a function, or of the whole program. */
export class Scope {
  readonly cells = new Map<string, Cell>();
  returned: Value | undefined;

  constructor(private readonly outer?: Scope) {}

  find(name: string): Cell | undefined {
    return this.cells.get(name) ?? this.outer?.find(name);
  }
}

/** Assignments, and what is left of them after code that may not have run. */
export class Variables {
  scope = new Scope();
  /** For the innermost branch: what each variable that it changed held before. */
  private before: Map<Cell, Value> | undefined;

  get(name: string): Value | undefined {
    return this.scope.find(name)?.value;
  }

  set(name: string, value: Value, declares: boolean): void {
    const cell = declares ? this.scope.cells.get(name) : this.scope.find(name);
    if (cell) this.change(cell, value);
    else this.scope.cells.set(name, { value });
  }

  /** Runs code that may be skipped. True when less is known afterwards. */
  branch(body: () => void): boolean {
    const outer = this.before;
    const before = new Map<Cell, Value>();
    this.before = before;
    body();
    this.before = outer;
    let widened = false;
    for (const [cell, old] of before) {
      const merged = either(old, cell.value);
      widened ||= merged !== old;
      cell.value = old;
      this.change(cell, merged);
    }
    return widened;
  }

  private change(cell: Cell, value: Value): void {
    if (this.before && !this.before.has(cell)) this.before.set(cell, cell.value);
    cell.value = value;
  }
}
