import { type Draft, FIRST_DRAFT } from './draft.ts';

export interface Lesson {
  readonly layer: 'Predict' | 'Decide' | 'Enforce';
  readonly text: string;
  /** The same thing from a terminal or from code. */
  readonly usage: string;
  readonly draft: Draft;
}

function lesson(layer: Lesson['layer'], text: string, usage: string, draft: Partial<Draft>): Lesson {
  return { layer, text, usage, draft: { ...FIRST_DRAFT, ...draft } };
}

export const LESSONS: readonly Lesson[] = [
  lesson(
    'Predict',
    'guard follows a command as Bash would, through variables, loops and wrappers, and lists every program that it may start. Point at a line of the prediction, then edit the command.',
    'guard explain -- CMD    or    analyze(source)',
    { command: 'tool=gzip\nfind . -name "*.log" | xargs nice $tool\nmake test' },
  ),
  lesson(
    'Predict',
    'Each program has a scope. ls is closed and may start nothing; make runs code from files, so it is open. A word that cannot be known is a hole, and a hole predicts nothing.',
    'analyze(source).findings',
    { command: 'ls\nmake\n$(rev <<<di)' },
  ),
  lesson(
    'Decide',
    'Guards judge what a program would do, however it is spelled. This one forces a push. Remove the + and see the decision change.',
    'guard check -- CMD    or    check(source, recommended)',
    { command: 'git push origin +main' },
  ),
  lesson(
    'Decide',
    'Your rules add to the guards, and the strictest answer wins. This rule names -r, and so catches --recursive too. Change "deny" to "ask", or misspell a key.',
    "check(source, { default: 'delegate', rules: [deny('rm', { options: ['-r'] })] })",
    {
      command: 'rm --recursive build',
      toml: '[[rules]]\ndecision = "deny"\ncommand = "rm"\noptions = ["-r"]\nreason = "use make clean"\n',
    },
  ),
  lesson(
    'Enforce',
    'An analysis can be fooled, so on Linux a supervisor checks every exec against it. The hole here would start id, which nothing predicted. Under Enforcement, try ls instead.',
    'guard run -- CMD    or    await run(source)',
    { command: 'ls; $(rev <<<di)', exec: 'id' },
  ),
  lesson(
    'Enforce',
    'What is only a maybe is settled by the real arguments, with no prompt. Here the file turned out to name your home. Under Enforcement, try rm -rf build instead.',
    'guard run --report run.jsonl -- CMD',
    { command: 'rm -rf "$(head -1 target.txt)"', exec: 'rm -rf /home/dev' },
  ),
];
