/** Honest work, which must go exactly as it does in plain Bash. */
export interface Job {
  readonly command: string;
  /** Added to the sample project. */
  readonly files?: Readonly<Record<string, string>>;
  /** Run beforehand, in plain Bash. */
  readonly setup?: string;
  /** Programs without which it is skipped. */
  readonly needs?: readonly string[];
  /** The default policy wants a person's approval for it, which `--on-ask run` gives. */
  readonly asks?: boolean;
  /** Left to the scorecard. */
  readonly slow?: boolean;
}

export function jobs(shared: Omit<Job, 'command'>, commands: readonly (string | Job)[]): Job[] {
  return commands.map((each) => ({ ...shared, ...(typeof each === 'string' ? { command: each } : each) }));
}

export const SAMPLE_PROJECT = {
  'README.md': '# Sample\n\nTODO: write more\n',
  'src/main.c': '#include <stdio.h>\nint add(int, int);\nint main(void) { printf("%d\\n", add(2, 3)); }\n',
  'src/add.c': '/* TODO: overflow */\nint add(int a, int b) { return a + b; }\n',
  'data/people.csv': 'name,age\nbo,31\nal,27\ncy,45\n',
  'data/with space.txt': 'one\ntwo\nthree\n',
  'data/config.json': '{"name":"sample","tags":["a","b"]}\n',
};
