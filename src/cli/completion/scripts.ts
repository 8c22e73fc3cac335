import { singleQuoted } from '../../host/terminal-text.ts';
import type { Vocabulary } from './vocabulary.ts';

type Writer = (commands: readonly Vocabulary[]) => string;

/** After `--` the words are the user's own command, which each shell completes as it would at the prompt. */
export const COMPLETION_SCRIPTS: Readonly<Record<string, Writer>> = { bash, zsh, fish };

function cases(commands: readonly Vocabulary[]): string {
  return commands
    .map(({ name, options, words }) => `    ${name}) options='${options.join(' ')}' choices='${words.join(' ')}' ;;`)
    .join('\n');
}

function bash(commands: readonly Vocabulary[]): string {
  return `_guard() {
  local current=\${COMP_WORDS[COMP_CWORD]} options choices at
  for ((at = 2; at < COMP_CWORD; at++)); do
    [[ \${COMP_WORDS[at]} == -- ]] || continue
    ((at + 1 == COMP_CWORD)) && mapfile -t COMPREPLY < <(compgen -c -- "$current")
    return 0
  done
  if ((COMP_CWORD == 1)); then
    options='--help --version' choices='${commands.map(({ name }) => name).join(' ')}'
  else
    case \${COMP_WORDS[1]} in
${cases(commands)}
    esac
  fi
  [[ $current == -* ]] && choices=$options
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$current")
}
complete -o default -F _guard guard
`;
}

function zsh(commands: readonly Vocabulary[]): string {
  return `#compdef guard
_guard() {
  local options_end=\${words[(i)--]} guard_options choices
  if ((options_end < CURRENT)); then
    shift $options_end words
    ((CURRENT -= options_end))
    _normal
    return
  fi
  if ((CURRENT == 2)); then
    local -a subcommands=(
${commands.map(({ name, summary }) => `      ${singleQuoted(`${name}:${summary}`)}`).join('\n')}
    )
    _describe command subcommands
    return
  fi
  case $words[2] in
${cases(commands).replaceAll(') options=', ') guard_options=')}
  esac
  [[ $PREFIX == -* ]] && choices=$guard_options
  compadd -- \${=choices} || _files
}
if [[ $funcstack[1] == _guard ]]; then _guard "$@"; else compdef _guard guard; fi
`;
}

function fish(commands: readonly Vocabulary[]): string {
  const lines = commands.flatMap(({ name, summary, options, words }) => {
    const after = `complete -c guard -n '__fish_seen_subcommand_from ${name}; and not contains -- -- (commandline -opc)'`;
    return [
      `complete -c guard -n __fish_use_subcommand -f -a ${name} -d ${singleQuoted(summary)}`,
      `${after} ${options.map((option) => `-l ${option.slice(2)}`).join(' ')}`,
      ...(words.length > 0 ? [`${after} -a '${words.join(' ')}'`] : []),
    ];
  });
  return `${lines.join('\n')}\n`;
}
