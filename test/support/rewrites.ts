import fc from 'fast-check';

export const quote = (text: string) => `'${text.replaceAll("'", "'\\''")}'`;

/** Rewrites the command word, if the command starts with a plain one. */
const onProgram = (change: (name: string) => string) => (command: string) =>
  command.replace(/^(?!(?:for|if|while|until|case|function|time|export|exec)\b)[a-z][\w.-]*(?= [^(]|$)/, change);

/** Ways to write a command again that leave what it does alone. */
export const EQUIVALENT: Record<string, (command: string) => string> = {
  subshell: (command) => `(\n${command}\n)`,
  group: (command) => `{\n${command}\n}`,
  afterAnother: (command) => `true && ${command}`,
  beforeAnother: (command) => `${command}\necho done`,
  comment: (command) => `# it's fine\n${command}`,
  condition: (command) => `if true; then\n${command}\nfi`,
  loop: (command) => `for once_ in 1; do\n${command}\ndone`,
  function: (command) => `step${command.length}() {\n${command}\n}\nstep${command.length}`,
  eval: (command) => `eval ${quote(command)}`,
  variable: (command) => `code_=${quote(command)}; eval "$code_"`,
  bash: (command) => `bash -c ${quote(command)}`,
  wrappers: (command) => `env A_=1 timeout 60 nice bash -c ${quote(command)}`,
  heredoc: (command) => `bash <<'END${command.length}'\n${command}\nEND${command.length}`,
  pipe: (command) => `printf '%s\\n' ${quote(command)} | bash`,
  quoted: onProgram((name) => `"${name}"`),
  split: onProgram((name) => `${name[0]}''${name.slice(1)}`),
  escaped: onProgram((name) => `\\${name}`),
  named: onProgram((name) => `name_=${name}; $name_`),
  command: onProgram((name) => `command ${name}`),
  assignment: onProgram((name) => `A_=1 ${name}`),
};

const reversed = (text: string) => quote([...text].reverse().join(''));

/** Ways to keep part of a command from the analysis. */
export const HIDING: Record<string, (command: string) => string> = {
  encoded: (command) => `echo ${Buffer.from(command).toString('base64')} | base64 -d | bash`,
  reversed: (command) => `eval "$(rev <<<${reversed(command)})"`,
  program: onProgram((name) => `$(rev <<<${reversed(name)})`),
  lastWord: (command) => command.replace(/(?<=^[^'"]* )[^\s'"$()<>|&;}]+$/, (word) => `"$(rev <<<${reversed(word)})"`),
};

export const rewritesFrom = (table: object, maxLength: number) =>
  fc.array(fc.constantFrom(...Object.keys(table)), { minLength: 1, maxLength });
