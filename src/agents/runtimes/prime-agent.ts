import type { RuntimeFacts } from '../../programs/runtime-facts.ts';
import type { Adapter } from '../adapter.ts';
import { requireText } from '../fields.ts';
import { pluginSource } from '../plugin.ts';
import type { Action } from '../tools.ts';
import { running } from '../tools.ts';
import { EXTENSION, adapter as pi } from './pi.ts';

export const facts: RuntimeFacts = {
  programs: ['prime-agent'],
  directory: '.prime/agent',
  movedBy: ['PRIME_AGENT_CODING_AGENT_DIR', ''],
  userFiles: ['extensions', 'settings.json'],
  projectFiles: [],
  skipOptions: ['--no-extensions'],
};

const SHELL_CELL = /^\s*%%(?:bash|sh|script +\S*sh)\b.*\n/;
const SHELL_LINE = /^([ \t]*)(?:\w+ *= *)?(?:!!?|%(?:system|sx) )(.*)$/gm;
const OTHER_MAGIC = /^([ \t]*)%.*$/gm;

/** A fork of pi whose one tool is a Python kernel. */
export const adapter: Adapter = {
  ...pi,
  tools: { ...pi.tools, ipython: (input) => actionsOfCell(requireText(input.code, 'code')) },
  supervision: { by: 'nothing', note: 'Its commands start inside a Python kernel, which no shell setting covers.' },
  wiring: (setup) => [
    { kind: 'file', path: `${setup.user}/extensions/guard.js`, value: pluginSource(setup, EXTENSION) },
  ],
  caveats: ["The hook sees one cell at a time, and is not told the kernel's directory."],
  stops: { ipython: { code: '%%bash\nrm -rf ~' } },
  spares: { ipython: { code: '%time x = 1\nfiles = !npm test\nprint(files)' } },
};

function actionsOfCell(cell: string): Action[] {
  if (SHELL_CELL.test(cell)) return [{ source: cell.replace(SHELL_CELL, '') }];
  const commands = [...cell.matchAll(SHELL_LINE)].map(([, , source = '']) => ({ source }));
  return [...commands, running('python3', cell.replace(SHELL_LINE, '$1pass').replace(OTHER_MAGIC, '$1pass'))];
}
