import { setTimeout } from 'node:timers/promises';
import type { LogEntry } from '../../host/log/entry.ts';
import { type LogFilter, LogReader, passesFilter } from '../../host/log/read.ts';
import { DECISIONS } from '../../policy/policy.ts';
import { expectNoWords, readArguments } from '../arguments.ts';
import { painterFor } from '../colour.ts';
import { type Caller, UsageError } from '../command.ts';
import { readDuration } from '../duration.ts';
import { entryAsJson, showEntryLine } from '../log-entries.ts';

export const help = `
Usage: guard log [OPTIONS]

Lists the decisions of hooks and runs, oldest first. The log holds the structure
of each command, and never its text. 'guard why ID' explains an entry.

Options:
  --blocked            only what was refused or put to a person
  --decision NAME      allow, delegate, ask or deny
  --source NAME        a runtime such as claude, or run
  --guard ID           only what this guard or rule objected to
  --search TEXT        in the programs, reasons and directory
  --since DURATION     within the last 30m, 2h, 7d, ...
  --limit N|all        the last N entries (default: 50, or all with --json)
  --json               one JSON object a line
  --follow             go on printing entries as they come

Examples:
  guard log --blocked --since 1d
  guard log --json --follow --source claude
`;

const DEFAULT_LIMIT = '50';
const POLL_MS = 200;

export async function main(args: readonly string[], caller: Caller): Promise<number> {
  const { options, words } = readArguments(args, {
    blocked: 'flag',
    decision: DECISIONS,
    source: 'value',
    guard: 'value',
    search: 'value',
    since: 'value',
    limit: 'value',
    json: 'flag',
    follow: 'flag',
  });
  expectNoWords(words);
  const { blocked, decision, source, guard, search: text, limit = options.json ? 'all' : DEFAULT_LIMIT } = options;
  if (!/^(\d+|all)$/.test(limit)) throw new UsageError(`--limit must be a number or all, not '${limit}'`);
  const since = options.since === undefined ? undefined : Date.now() - readDuration('--since', options.since);
  const filter: LogFilter = { blocked, decision, source, guard, text, since };

  const paint = painterFor(caller);
  const show = (entry: LogEntry): string => (options.json ? entryAsJson(entry) : showEntryLine(entry, paint));
  const reader = new LogReader(caller.env);
  const printNew = (most: number): void => {
    const entries = reader.next().filter((entry) => passesFilter(entry, filter));
    const last = entries.slice(Math.max(0, entries.length - most));
    caller.out(last.map(show).join(''));
  };
  printNew(limit === 'all' ? Infinity : Number(limit));
  while (options.follow) {
    await setTimeout(POLL_MS);
    printNew(Infinity);
  }
  return 0;
}
