import type { VNode } from 'preact';

const STAGES = {
  Parse: 'The whole of Bash’s syntax is read into a tree. Text that does not parse is a hole, and is never allowed.',
  Expand:
    'Quotes, braces, variables and substitutions are worked out. Of a word that cannot be known, the known parts are kept: "out/$f" still starts with out/.',
  Follow:
    'Functions, loops, traps, eval and nested shells are walked with the shell’s state, and so are scripts, git hooks, package scripts and inline code.',
  Interpret:
    'A description of each program says what its arguments mean: the files it reads and writes, its effects, and what it may start in turn.',
  Decide:
    'A rule or guard matches, does not, or may. Deny beats ask, which beats delegate, which beats allow, in whatever order the rules come.',
  Enforce:
    'Under ptrace, each exec at any depth must fit its parent’s scope and pass the same policy. What a program does without an exec is not seen there.',
};

export function HowItWorks(): VNode {
  return (
    <ol class="columns">
      {Object.entries(STAGES).map(([name, text], index) => (
        <li key={name} class="card padded">
          <h3 class="label">
            {index + 1}. {name}
          </h3>
          <p>{text}</p>
        </li>
      ))}
    </ol>
  );
}
