import { type Caller, inputOf } from './command.ts';

export function parseRequest(line: string): { command: string; cwd?: string } {
  const { command, cwd } = JSON.parse(line) ?? {};
  if (typeof command !== 'string') throw new Error('expected an object whose "command" is a string');
  if (typeof (cwd ?? '') !== 'string') throw new Error('"cwd" must be a string');
  return { command, cwd };
}

/** The lines of standard input that are not blank, each as soon as it has come. */
export function* readLines(caller: Caller): Generator<{ number: number; line: string }> {
  let number = 0;
  for (const line of splitInput(caller)) {
    number++;
    if (line.trim() !== '') yield { number, line };
  }
}

function* splitInput(caller: Caller): Generator<string> {
  const decoder = new TextDecoder();
  let unfinished = '';
  for (const bytes of inputOf(caller)) {
    const [first, ...rest] = decoder.decode(bytes, { stream: true }).split('\n');
    unfinished += first;
    for (const next of rest) {
      yield unfinished;
      unfinished = next;
    }
  }
  yield unfinished + decoder.decode();
}
