/** What a sed script does beyond editing its input. */
export interface SedActions {
  readonly reads: string[];
  readonly writes: string[];
  /** Commands spelled out after `e`. */
  readonly commands: string[];
  /** It runs its pattern space as a command. */
  runsInput: boolean;
}

const NUMERIC_ADDRESS = /[+~]?[ \t]*\d+([ \t]*~[ \t]*\d*)?|\$/y;
const PLAIN_COMMANDS = '{}=dDFgGhHnNpPxz';

/** Reads a script as GNU sed's `compile.c` does. `undefined` when it cannot be read. */
export function readSedScript(script: string): SedActions | undefined {
  const reader = new SedReader(script);
  return reader.read() ? reader.actions : undefined;
}

class SedReader {
  readonly actions: SedActions = { reads: [], writes: [], commands: [], runsInput: false };
  private at = 0;

  constructor(private readonly script: string) {}

  read(): boolean {
    for (this.take(/[\s;]*/y); this.at < this.script.length; this.take(/[\s;]*/y)) {
      if (!this.readAddress()) return false;
      if (this.take(/[ \t]*,[ \t]*/y) && !this.readAddress()) return false;
      this.take(/[ \t!]*/y);
      if (!this.readCommand(this.script.charAt(this.at++))) return false;
    }
    return true;
  }

  private take(pattern: RegExp): string {
    pattern.lastIndex = this.at;
    const text = pattern.exec(this.script)?.[0] ?? '';
    this.at += text.length;
    return text;
  }

  private readAddress(): boolean {
    if (this.take(NUMERIC_ADDRESS)) return true;
    const opening = this.take(/\/|\\./sy);
    if (!opening) return true;
    if (!this.skipPast(opening.slice(-1), true)) return false;
    this.take(/[ \tIM]*/y);
    return true;
  }

  private readCommand(command: string): boolean {
    if (command === '') return false;
    if (PLAIN_COMMANDS.includes(command)) return true;
    if ('qQlL'.includes(command)) this.take(/[ \t]*\d*/y);
    else if (':btTv'.includes(command)) this.take(/[ \t]*[^ \t\n;}#]*/y);
    else if (command === '#') this.restOfLine();
    else if ('aic'.includes(command)) this.readText();
    else if ('rR'.includes(command)) this.actions.reads.push(this.restOfLine());
    else if ('wW'.includes(command)) this.actions.writes.push(this.restOfLine());
    else if (command === 'e') this.readExecute();
    else return 'sy'.includes(command) && this.readSubstitution(command === 's');
    return true;
  }

  private restOfLine(): string {
    return this.take(/[^\n]*/y).trimStart();
  }

  /** Text runs to the first newline that no backslash quotes. */
  private readText(): string {
    const start = this.at;
    while (this.at < this.script.length && this.script[this.at] !== '\n') {
      this.at += this.script[this.at] === '\\' ? 2 : 1;
    }
    return this.script.slice(start, this.at).trimStart();
  }

  private readExecute(): void {
    const command = this.readText();
    // sed rewrites escapes in the command, so one that has any is not what the shell gets.
    if (command === '' || command.includes('\\')) this.actions.runsInput = true;
    else this.actions.commands.push(command);
  }

  private readSubstitution(isRegex: boolean): boolean {
    const delimiter = this.script.charAt(this.at++);
    if (!this.skipPast(delimiter, isRegex) || !this.skipPast(delimiter, false)) return false;
    if (!isRegex) return true;
    if (this.take(/[gpiImMe\d \t]*/y).includes('e')) this.actions.runsInput = true;
    if (this.take(/w/y)) this.actions.writes.push(this.restOfLine());
    return true;
  }

  private skipPast(delimiter: string, isRegex: boolean): boolean {
    while (this.at < this.script.length) {
      const character = this.script[this.at++];
      if (character === delimiter) return true;
      if (character === '\\') this.at++;
      else if (character === '[' && isRegex && !this.skipBrackets()) return false;
    }
    return false;
  }

  /** Within brackets the delimiter and the backslash are ordinary. */
  private skipBrackets(): boolean {
    this.take(/\^?\]?/y);
    while (this.at < this.script.length) {
      if (this.take(/\[([:.=])[^\n]{1,32}?\1\]/y)) continue;
      if (this.script[this.at++] === ']') return true;
    }
    return false;
  }
}
