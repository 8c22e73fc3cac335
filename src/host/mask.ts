import type { Environment } from '../analysis/types.ts';

const MASK = '***';
const SECRET_WORD =
  '(?:passw(?:or)?d|passphrase|secret|token|credentials?|(?:api|access|private|secret)[_-]?key|[_-]key|[_-]pass|_auth)';
const SECRET_NAME = new RegExp(`${SECRET_WORD}(?:[_-](?:id|base|value))?$|^(?:MYSQL_PWD|SSHPASS)$`, 'i');
/** Shorter values would mask ordinary words. */
const MIN_SECRET_LENGTH = 8;
const VALUE = `(?:"[^"]*"|'[^']*'|[^\\s"'&;]+)`;

/** The first group of each is kept, and the rest of the match is masked. */
const PATTERNS = [
  new RegExp(`(${SECRET_WORD}["']?(?:=|: ?))${VALUE}`, 'gi'),
  new RegExp(`(--[\\w-]{0,30}${SECRET_WORD} +)(?!-)${VALUE}`, 'gi'),
  /((?:authorization|cookie): *(?:(?:bearer|basic|token) +)?|\bbearer +)[^\s"']+/gi,
  /(:\/\/[^\s/:@]{0,256}:)[^\s/@]{1,512}(?=@)/g,
  /((?:^|\s)(?:-u|--user)[ =]["']?[^\s:]{1,256}:)(?!\d+\b)[^\s"']+/g,
  /\b(gh[pousr]_|github_pat_|glpat-|npm_|xox[abeprs]-|sk-|[sr]k_live_|hf_|pypi-|AIza|AKIA|ASIA|eyJ)(?=[\w-]{0,40}[A-Z\d])[\w.-]{16,}/g,
  /(-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----)[\s\S]*/g,
];

/** Hides what looks like a secret, by its shape, by the name before it, or by being the value of a secret variable. */
export class Masker {
  private readonly values: readonly string[];

  constructor(env: Environment) {
    this.values = Object.entries(env).flatMap(([name, value = '']) =>
      value.length >= MIN_SECRET_LENGTH && SECRET_NAME.test(name) ? [value] : [],
    );
  }

  text(text: string): string {
    const withoutValues = this.values.reduce((rest, value) => rest.replaceAll(value, MASK), text);
    return PATTERNS.reduce((rest, pattern) => rest.replace(pattern, `$1${MASK}`), withoutValues);
  }

  argv(argv: readonly string[]): string[] {
    return argv.map((word, index) => {
      const previous = argv[index - 1] ?? '';
      if (previous[0] === '-' && word[0] !== '-' && !previous.includes('=') && SECRET_NAME.test(previous)) return MASK;
      if (previous === '-u' || previous === '--user') return this.text(`-u ${word}`).slice('-u '.length);
      // The whole word is the value, spaces and all.
      const name = /^[\w.-]+(?==.)/s.exec(word)?.[0];
      return name !== undefined && SECRET_NAME.test(name) ? `${name}=${MASK}` : this.text(word);
    });
  }
}
