/** One thing that `guard doctor` looked at. A `problem` keeps guard from protecting; a `warning` limits it. */
export type Diagnosis = { readonly topic: string; readonly summary: string } & (
  | { readonly status: 'ok' }
  | { readonly status: 'warning' | 'problem'; readonly fix: string }
);

export function ok(topic: string, summary: string): Diagnosis {
  return { topic, status: 'ok', summary };
}

export function warning(topic: string, summary: string, fix: string): Diagnosis {
  return { topic, status: 'warning', summary, fix };
}

export function problem(topic: string, summary: string, fix: string): Diagnosis {
  return { topic, status: 'problem', summary, fix };
}
