import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname } from 'node:path';
import type { Caller } from '../command.ts';
import { dispatch } from '../dispatch.ts';
import { processCaller } from '../process-caller.ts';

const FILES: Readonly<Record<string, string>> = {
  '.config/guard/config.toml': '[[rules]]\ndecision = "ask"\ncommand = "git push"\noptions = ["--tags"]\n',
  '.claude/settings.json': '{ "permissions": { "deny": ["Bash(wget:*)", "Read(./private/**)"], "ask": [] } }',
  'project/.git/HEAD': 'ref: refs/heads/feature\n',
  'project/.git/config': '[core]\n\tbare = false\n[remote "origin"]\n\turl = https://example.com/project.git\n',
  'project/.git/hooks/pre-commit.sample': '',
  'project/README.md': '# project\n',
  'project/src/index.ts': '',
};

interface RehearsedCall {
  readonly args: readonly string[];
  readonly input?: string;
}

export function hookCall(command: string, ...options: readonly string[]): RehearsedCall {
  const input = JSON.stringify({ tool_name: 'Bash', tool_input: { command } });
  return { args: ['hook', 'claude', 'run', '--supervise', ...options], input };
}

/** Makes calls that need no launcher in a home of their own on the real machine, so that their code is compiled. */
export async function rehearseCalls(calls: readonly RehearsedCall[]): Promise<void> {
  const home = mkdtempSync(`${tmpdir()}/guard-`);
  for (const [name, text] of Object.entries(FILES)) {
    mkdirSync(dirname(`${home}/${name}`), { recursive: true });
    writeFileSync(`${home}/${name}`, text);
  }
  for (const { args, input = '' } of calls) await dispatch(args, silentCaller(home, input));
  // The real caller's code is needed in every call too.
  processCaller().out('');
  rmSync(home, { recursive: true });
}

function silentCaller(home: string, input: string): Caller {
  const pieces = [Buffer.from(input)];
  return {
    cwd: `${home}/project`,
    env: { HOME: home, PATH: '/usr/bin:/bin' },
    out: (): void => {},
    err: (): void => {},
    read: () => pieces.pop() ?? Buffer.alloc(0),
    isTerminal: () => false,
    resolve: (path) => path,
  };
}
