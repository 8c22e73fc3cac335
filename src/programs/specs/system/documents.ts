import type { Call } from '../../call.ts';
import type { Conduct } from '../../conduct.ts';
import type { ProgramSpec, Surroundings } from '../../spec.ts';
import { isKnown, leadingText, showWord, unknownWord } from '../../word.ts';
import { HARMLESS_DRY_RUN, NOT_HARMLESS } from '../shared/traits.ts';
import { variable } from '../shared/variables.ts';
import { ONLY_LOOKS, reader } from './common.ts';

/** Programs that compare, query, show or edit whole files. */
export const DOCUMENT_SPECS: readonly ProgramSpec[] = [
  reader(
    'diff',
    `-q --brief, -s --report-identical-files, -c, -C=, --context[=], -u, -U=, --unified[=], -y --side-by-side, -W --width=,
    -F --show-function-line=, -L --label=, -l --paginate, -r --recursive, -N --new-file, -x --exclude=,
    -X --exclude-from=read, -S --starting-file=, --from-file=read, --to-file=read, -i --ignore-case, -w --ignore-all-space,
    -b --ignore-space-change, -B --ignore-blank-lines, -I --ignore-matching-lines=, -a --text, -D --ifdef=, --color[=],
    --line-format=, --old-line-format=, --new-line-format=, --unchanged-line-format=`,
    { when: { '--recursive': { recursive: true }, '--paginate': { helpers: ['pr'] } } },
  ),
  reader('cmp', '-b --print-bytes, -i --ignore-initial=, -l --verbose, -n --bytes=, -s --quiet --silent', {
    operands: 'read read text...',
  }),
  reader('diff3', '-m --merge, -A --show-all, -e --ed, -a --text, -L --label=, --diff-program=program', {
    syntax: {},
    helpers: ['diff'],
    when: { '--diff-program': NOT_HARMLESS },
  }),
  reader('sdiff', '-s --suppress-common-lines, -w --width=, -o --output=write, --diff-program=program', {
    syntax: {},
    helpers: ['diff'],
    when: { '--diff-program': NOT_HARMLESS, '--output': { harmless: false, scope: 'open' } },
  }),
  {
    name: 'patch',
    options: `-p --strip=, -F --fuzz=, -i --input=read, -o --output=write, -r --reject-file=write, -d --directory=chdir,
      -R --reverse, -N --forward, -b --backup, -z --suffix=, -B --prefix=, -V --version-control=, -D --ifdef=, -f --force,
      -t --batch, -s --quiet --silent, -u --unified, -l --ignore-whitespace, -E --remove-empty-files, --binary, --verbose,
      --no-backup-if-mismatch, --merge[=], --dry-run`,
    operands: 'edit read',
    when: HARMLESS_DRY_RUN,
    refine(call, conduct): void {
      if (call.operands.length === 0) conduct.uses('edit', '.', { recursive: true, selective: true });
    },
  },
  {
    name: 'jq|gojq|jaq',
    ...ONLY_LOOKS,
    options: `-n --null-input, -r --raw-output, -j --join-output, -c --compact-output, -s --slurp, -R --raw-input,
      -e --exit-status, -S --sort-keys, -C --color-output, -M --monochrome-output, -a --ascii-output, --tab, --indent=,
      -f --from-file, -L=, --arg==, --argjson==, --slurpfile==read, --rawfile==read, --args, --jsonargs`,
    operands: 'text read...',
    when: { '--from-file': { operands: 'read...' }, '--args|--jsonargs': { operands: 'text...' } },
    refine: noteFilter,
  },
  {
    name: 'yq',
    options: `-i --in-place --inplace, -o --output-format=, -p --input-format=, -I --indent=, -P --prettyPrint, -r, -y, -Y, -c,
      -n --null-input, -e --exit-status, -N --no-doc, -M --no-colors, -C --colors, --from-file=read, --arg==, --argjson==`,
    helpers: ['jq'],
    refine(call, conduct): void {
      const words = call.operands.slice(/^(e|ea|eval|eval-all)$/.test(showWord(call.operands[0] ?? '')) ? 1 : 0);
      const hasFilter =
        !call.has('--from-file') && !/^[\w/][\w./-]*\.(ya?ml|json|toml|xml)$/.test(showWord(words[0] ?? ''));
      for (const path of words.slice(hasFilter ? 1 : 0)) {
        if (path !== '-') conduct.uses(call.has('--inplace') ? 'edit' : 'read', path);
      }
      // Its `load` functions read files that the arguments do not show.
      conduct.harmless = !call.has('--inplace', '--from-file') && !/\bload/.test(showWord(words[0] ?? ''));
      noteFilter({ operands: words }, conduct);
    },
  },
  reader('xmllint', '--xpath=, --format, --noout, --html, --schema=read, -o --output=write', {
    syntax: { noAbbreviations: true },
    when: { '--output': NOT_HARMLESS },
  }),
  {
    name: 'less|more|most|pager',
    options: `-N --LINE-NUMBERS, -S --chop-long-lines, -R --RAW-CONTROL-CHARS, -r, -F --quit-if-one-screen, -X --no-init, -i, -I,
      -M, -m, -s, -f, -e, -E, -K, -n, -p --pattern=, -P --prompt=, -x --tabs=, -o --log-file=write, -O --LOG-FILE=write`,
    harmless: true,
    when: { '--log-file|--LOG-FILE': NOT_HARMLESS },
    refine: page,
  },
  reader('bat|batcat', '-p --plain, -n --number, -l --language=, -r --line-range=, --style=, --color=, --paging=, -A', {
    syntax: {},
    helpers: ['less'],
  }),
  {
    // It formats pages through a pipeline that its configuration sets.
    name: 'man',
    options:
      '-P --pager=shell, -M --manpath=, -S -s --sections=, -L --locale=, -k --apropos, -f --whatis, -w --where, -a --all',
    scope: 'open',
  },
  { name: 'apropos|whatis', ...ONLY_LOOKS },
  {
    name: 'vi|vim|nvim|view|ex|vimdiff|gvim',
    options: '-c=, --cmd=, -S=read, -u=, -i=, -T=, -t=, -e, -E, -s, -n, -N, -R, -d, -o, -O, -p',
    scope: 'open',
    refine(call, conduct): void {
      for (const word of call.operands) if (!leadingText(word).startsWith('+')) conduct.uses('edit', word);
      for (const command of [...call.values('-c'), ...call.values('--cmd'), ...call.operands]) {
        const code = isKnown(command) ? /^\+?:?(?:silent!? )?!(.+)$/s.exec(command)?.[1] : undefined;
        if (code !== undefined) conduct.runsShell(code);
      }
    },
  },
  { name: 'nano|pico|emacs|ed|micro|hx|joe', operands: 'edit...', scope: 'open' },
];

function noteFilter({ operands: [filter = ''] }: Pick<Call, 'operands'>, conduct: Conduct): void {
  const text = showWord(filter);
  if (/^\s*(env|\$ENV)\s*($|\|)/.test(text)) conduct.effects.add('env:dump');
  if (/@base(64|32)d|\bimplode\b/.test(text)) conduct.effects.add('decode');
}

function page(call: Call, conduct: Conduct, surroundings: Surroundings): void {
  for (const word of call.operands) {
    if (!leadingText(word).startsWith('+')) conduct.uses('read', word);
    else if (!isKnown(word) || !/^\+(\d*[FGg]?|\/[^\r\n]*)$/.test(word)) conduct.harmless = false;
  }
  if (call.program === 'more') return;
  for (const name of ['LESSOPEN', 'LESSCLOSE']) {
    const filter = variable(surroundings, name);
    if (!filter) continue;
    // An input filter such as lesspipe runs whatever suits the file.
    conduct.scope = 'open';
    if (surroundings.exported(name) === undefined) continue;
    conduct.harmless = false;
    conduct.runsShell(isKnown(filter) ? filter.replace(/^\|*-?/, '').replaceAll('%s', '"$1"') : filter, {
      args: [call.operands[0] ?? unknownWord('input')],
    });
  }
}
