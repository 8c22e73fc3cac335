import { mkdirSync, writeFileSync } from 'node:fs';
import { execa } from 'execa';
import { GUARD } from '../../../test/support/workspace.ts';
import { readCommands } from './commands.ts';

const commands = await readCommands();
mkdirSync('src');
writeFileSync('src/main.c', '// TODO\n');
const outcomeOf = async (file: string, ...args: string[]) => {
  const { exitCode, stdout, stderr } = await execa(file, args, { reject: false, stdin: 'ignore', timeout: 15_000 });
  return { exitCode, stdout, stderr };
};
for (const command of commands) {
  const bash = await outcomeOf('bash', '--norc', '-c', command);
  console.log(JSON.stringify({ command, bash, guard: await outcomeOf(GUARD, 'run', '--', command) }));
}
