import type { Finding } from '../analysis/types.ts';
import type { Refusal } from './types.ts';

const MAX_QUOTED = 60;

/** Why an exec is outside its scope, and the hole that warned of it. */
export interface Miss {
  readonly refusal: Refusal;
  readonly finding?: Finding;
}

function miss(why: string, instead: string, finding?: Finding): Miss {
  return { refusal: { id: 'unpredicted', why, instead }, finding };
}

export function throughHole(finding: Finding, source: string): Miss {
  const text = source.slice(finding.span.start, finding.span.end).replace(/\s+/g, ' ');
  const quoted = text.length > MAX_QUOTED ? `${text.slice(0, MAX_QUOTED)}…` : text;
  const why = `${finding.message}${quoted && ` (\`${quoted}\`)`}`;
  return miss(why, 'write the command out, or print the text first and run it as a second command', finding);
}

export function outOfNowhere(starter: string | undefined): Miss {
  const why = `nothing in the command says that ${starter ?? 'the shell'} starts it`;
  return miss(why, 'run it as a command of its own; `guard explain` shows what is predicted');
}

export function impostor(program: string, path: string): Miss {
  return miss(`the system's ${program} was predicted, and ${path} is another file`, 'call that file by its path');
}

export function unseenLoader(name: string, finding: Finding | undefined): Miss {
  const why = `${name} loads code, and the command's text does not show it being set`;
  return miss(why, `set it in plain sight, as in \`${name}=value command\``, finding);
}

export function unlocked(starter: string, entry: string): Miss {
  const why = `the lock file does not let ${starter} start it`;
  const instead = `if it is meant, run guard learn, or add ${JSON.stringify(starter)}: [${JSON.stringify(entry)}] to "starts" in .guard/lock.json`;
  return { refusal: { id: 'unlocked', why, instead } };
}

export function failure(error: unknown): Refusal {
  const why = `guard failed while judging it: ${error instanceof Error ? error.message : String(error)}`;
  return { id: 'internal-error', why, instead: 'report this as a bug in guard, with the command' };
}
