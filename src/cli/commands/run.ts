import { SANDBOX_HELP } from '../sandbox-options.ts';

export { runCommand as main } from '../run-command.ts';

export const help = `
Usage: guard run [OPTIONS] -- CMD

Runs CMD as Bash would, and refuses any exec that was not predicted.
CMD as one word is Bash source. As several words it is an argument vector.

Options:
  --mode enforce|audit  audit lets unpredicted execs run, and records them
  --policy FILE         add the rules in FILE to the configured policy
  --on-ask ANSWER       prompt on the terminal (the default), refuse, or run
  --timeout DURATION    kill the command and all it started after 500ms, 30s, 5m, ...
  --report FILE         write every exec to FILE as JSON Lines, with secrets masked
  --strict              refuse what is neither predicted nor in .guard/lock.json
  --user NAME           as root, run CMD as NAME; sudo then works inside it
${SANDBOX_HELP}

Exits as CMD does, except:
  124  it timed out
  125  guard failed, and nothing ran unsupervised
  126  it was refused, or an exec was refused and it would have exited 0

Examples:
  guard run -- 'git log --oneline | head -3'
  guard run -- 'ls; $(rev <<<di)'
  guard run --timeout 10m --report run.jsonl -- npm test
  guard run --strict --sandbox -- npm ci
`;
