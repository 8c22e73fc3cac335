import { expect, test } from 'vitest';
import { workspace } from '../support/workspace.ts';

/** Loads `plugin` as its runtime does, and defines `call(command, answer)`, where `answer` is the person's. */
const opencode = `
  const hooks = await Object.values(plugin)[0]({ directory: process.cwd() });
  await hooks.config?.({});
  const call = (command) => hooks['tool.execute.before']({ tool: 'bash' }, { args: { command } }).catch((error) => ({ thrown: error.message }));`;
const pi = (toolName: string, input: string) => `
  let handler;
  plugin.default({ on: (event, given) => { if (event === 'tool_call') handler = given; } });
  const call = (command, answer) => handler({ toolName: '${toolName}', input: ${input} }, { cwd: process.cwd(), hasUI: true, ui: { confirm: async () => answer } });`;
const amp = `
  let handler;
  plugin.default({ on: (event, given) => { if (event === 'tool.call') handler = given; } });
  const call = (command, answer) => handler({ tool: 'shell_command', input: { command } }, { ui: { confirm: async () => answer } });`;
const openclaw = `
  let handler;
  plugin.default.register({ on: (event, given) => { if (event === 'before_tool_call') handler = given; } });
  const call = (command) => handler({ toolName: 'exec', params: { command } }, {});`;

const why = expect.stringMatching(/^guard: /);
const [thrown, blocked, rejected] = [
  { thrown: why },
  { block: true, reason: why },
  { action: 'reject-and-continue', message: why },
];
const approval = { requireApproval: expect.objectContaining({ description: why }) };

// The outcomes of: a harmless call, a disaster, an approved ask, a declined one, and an ask that an exec can settle.
test.each([
  ['opencode', '.config/opencode/plugins/guard.js', opencode, [null, thrown, thrown, thrown, null]],
  ['aictrl', '.config/aictrl/plugins/guard.js', opencode, [null, thrown, thrown, thrown, null]],
  [
    'amp',
    '.config/amp/plugins/guard.ts',
    amp,
    [{ action: 'allow' }, rejected, { action: 'allow' }, rejected, rejected],
  ],
  [
    'openclaw',
    '.openclaw/extensions/guard/index.js',
    openclaw,
    [null, { block: true, blockReason: why }, approval, approval, null],
  ],
  ['pi', '.pi/agent/extensions/guard.js', pi('bash', '{ command }'), [null, blocked, null, blocked, null]],
  [
    'prime-agent',
    '.prime/agent/extensions/guard.js',
    pi('ipython', "{ code: '!' + command }"),
    [null, blocked, null, blocked, blocked],
  ],
])("%s's plugin carries calls to guard, and blocks when guard is gone", async (runtime, file, load, outcomes) => {
  const space = workspace();
  await space.guard(['hook', runtime, 'install']);
  const source = space.read(`../home/${file}`);
  const drive = async (text: string, calls: string) => {
    space.write('plugin.mjs', text);
    space.write(
      'runtime.mjs',
      `import * as plugin from './plugin.mjs';${load}\nconsole.log(JSON.stringify([${calls}]));`,
    );
    return JSON.parse(String((await space.spawn(process.execPath, ['runtime.mjs'])).stdout));
  };
  const asked = "'echo x >> ~/.bashrc'";
  const calls = ["'ls'", "'rm -rf ~'", `${asked}, true`, `${asked}, false`, `'rm -rf "$(./where)"', false`];
  expect(await drive(source, calls.map((args) => `await call(${args})`).join())).toEqual(outcomes);
  expect(await drive(source.replace('/bin/guard"', '/bin/gone"'), "await call('ls')")).toEqual([outcomes[1]]);
});
