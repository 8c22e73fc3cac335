import { manualTopics, readManualPage } from '../../host/manual.ts';
import { readArguments } from '../arguments.ts';
import { type Caller, UsageError } from '../command.ts';

export const help = `
Usage: guard docs [TOPIC]

Prints a page of the manual, as Markdown. Without TOPIC it lists them.

Examples:
  guard docs
  guard docs policy
`;

export const words = manualTopics;

export function main(args: readonly string[], caller: Caller): number {
  const [topic, extra] = readArguments(args, {}).words;
  if (extra !== undefined) throw new UsageError('give one topic');
  const page = topic === undefined ? contents() : readManualPage(topic.replace(/\.md$/, '').toLowerCase());
  if (page === undefined)
    throw new UsageError(`no page is named '${topic}'; the topics are ${manualTopics().join(', ')}`);
  caller.out(page);
  return 0;
}

function contents(): string {
  const topics = manualTopics();
  const width = Math.max(...topics.map(({ length }) => length));
  const titleOf = (topic: string): string => /^# (.*)/m.exec(readManualPage(topic) ?? '')?.[1] ?? '';
  return topics.map((topic) => `${topic.padEnd(width)}  ${titleOf(topic)}\n`).join('');
}
