import type { Environment } from '../analysis/types.ts';

const MASK = '***';
const SECRET_WORD =
  '(?:passw(?:or)?d|passphrase|secret|token|credentials?|(?:api|access|private|secret)[_-]?key|[_-]key|[_-]pass|_auth)';
const SECRET_STEMS = ['pass', 'secret', 'token', 'credential', 'key', '_auth'];
const SECRET_NAME = new RegExp(`${SECRET_WORD}(?:[_-](?:id|base|value))?$|^(?:MYSQL_PWD|SSHPASS)$`, 'i');
/** Shorter values would mask ordinary words. */
const MIN_SECRET_LENGTH = 8;
const VALUE = `(?:"[^"]*"|'[^']*'|[^\\s"'&;]+)`;

const SOME_WORDS = '[^\\n;|&]{0,256}?';
/** The text before a password that a program takes by a one-letter option. MySQL's must be joined to it. */
const PASSWORD_LEAD = [
  `(?<=^|[\\s;&|("']|bin/)(?:mysql|mariadb)${SOME_WORDS} -p`,
  '\\bsshpass(?: -[ve])* -p ?',
  `\\b(?:(?:docker|podman|buildah|skopeo|registry|az|oc) login|mongo(?:sh|dump|restore)?)\\b${SOME_WORDS} -p ?`,
  `\\b(?:redis|valkey)-cli${SOME_WORDS} -a `,
].join('|');
const ENDS_IN_PASSWORD_LEAD = new RegExp(`(?:${PASSWORD_LEAD})$`);
const MAX_LEAD_WORDS = 32;
const ASSIGNMENT = /\b(\w{1,128})=(?:'([^']*)'|"([^"$`\\]*)"|([^\s"'$`;&|()<>]+))/g;

/**
 * The first group of each pattern is kept, and the rest of the match is masked. Every match holds one of the marks, in
 * either case. They are looked for first, since compiling the patterns would be a twentieth of a cold refusal.
 */
const SHAPES: readonly (readonly [marks: readonly string[], pattern: RegExp])[] = [
  [['://'], /(https?:\/\/)[\w-]{20,512}(?=(?::[^\s/@]{0,512})?@)/g],
  [SECRET_STEMS, new RegExp(`(${SECRET_WORD}["']?(?:=|: ?))${VALUE}`, 'gi')],
  [SECRET_STEMS, new RegExp(`(--[\\w-]{0,30}${SECRET_WORD} +)(?!-)${VALUE}`, 'gi')],
  [[' -p', ' -a '], new RegExp(`(${PASSWORD_LEAD})${VALUE}`, 'g')],
  [
    ['authorization:', 'cookie:', 'bearer '],
    /((?:authorization|cookie): *(?:(?:bearer|basic|token) +)?|\bbearer +)[^\s"']+/gi,
  ],
  [['://'], /(:\/\/[^\s/:@]{0,256}:)[^\s/@]{1,512}(?=@)/g],
  [['-u'], /((?:^|\s)(?:-u|--user)[ =]["']?[^\s:]{1,256}:)(?!\d+\b)[^\s"']+/g],
  [
    ['_', 'glpat-', 'xox', 'sk-', 'pypi-', 'aiza', 'akia', 'asia', 'eyj'],
    /\b(gh[pousr]_|github_pat_|glpat-|npm_|xox[abeprs]-|sk-|[sr]k_live_|hf_|pypi-|AIza|AKIA|ASIA|eyJ)(?=[\w-]{0,40}[A-Z\d])[\w.-]{16,}/g,
  ],
  [['-----begin '], /(-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----)[\s\S]*/g],
];

/** Hides what looks like a secret, by its shape, by the name before it, or by being the value of a secret variable. */
export class Masker {
  private readonly values: readonly string[];

  /** The variables that `source` sets to a literal count too. */
  constructor(env: Environment, source = '') {
    const assigned = Array.from(
      source.matchAll(ASSIGNMENT),
      ([, name = '', ...forms]) => [name, forms.join('')] as const,
    );
    this.values = [...Object.entries(env), ...assigned].flatMap(([name, value = '']) =>
      value.length >= MIN_SECRET_LENGTH && SECRET_NAME.test(name) ? [value] : [],
    );
  }

  text(text: string): string {
    const withoutValues = this.values.reduce((rest, value) => rest.replaceAll(value, MASK), text);
    const lowered = text.toLowerCase();
    const likely = SHAPES.filter(([marks]) => marks.some((mark) => lowered.includes(mark)));
    return likely.reduce((rest, [, pattern]) => rest.replace(pattern, `$1${MASK}`), withoutValues);
  }

  argv(argv: readonly string[]): string[] {
    return argv.map((word, index) => {
      const previous = argv[index - 1] ?? '';
      if (previous[0] === '-' && word[0] !== '-' && !previous.includes('=') && SECRET_NAME.test(previous)) return MASK;
      if (previous === '-u' || previous === '--user') return this.text(`-u ${word}`).slice('-u '.length);
      if (/^-[pa]$/.test(previous) && leadsToPassword(argv, index, '')) return MASK;
      if (/^-p./s.test(word) && leadsToPassword(argv, index, '-p')) return `-p${MASK}`;
      // The whole word is the value, spaces and all.
      const name = /^[\w.-]+(?==.)/s.exec(word)?.[0];
      return name !== undefined && SECRET_NAME.test(name) ? `${name}=${MASK}` : this.text(word);
    });
  }
}

function leadsToPassword(argv: readonly string[], index: number, start: string): boolean {
  return ENDS_IN_PASSWORD_LEAD.test([...argv.slice(Math.max(index - MAX_LEAD_WORDS, 0), index), start].join(' '));
}
