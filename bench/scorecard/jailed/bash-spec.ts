import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { GUARDS } from '../../../src/policy/guards/index.ts';
import type { Policy } from '../../../src/policy/policy.ts';
import { verify } from '../../../src/run/verify.ts';
import { readCommands } from './commands.ts';

const BIN = '/tmp/spec-bin';
const TIMEOUT_MS = 10_000;
/** Only the prediction is measured here. */
const UNGUARDED: Policy = {
  default: 'delegate',
  rules: [],
  guards: Object.fromEntries(GUARDS.map(({ id }) => [id, 'off'])),
};

const FIXTURES = {
  'argv.py': 'print(sys.argv[1:])',
  'printenv.py': 'for name in sys.argv[1:]: print(os.environ.get(name))',
  'stdout_stderr.py':
    'out, err, status = sys.argv[1:4] + ["STDOUT", "STDERR", 0][len(sys.argv) - 1:]\nprint(out); print(err, file=sys.stderr); sys.exit(int(status))',
};

const commands = await readCommands();
mkdirSync(BIN);
for (const [name, code] of Object.entries(FIXTURES)) {
  writeFileSync(`${BIN}/${name}`, `#!/usr/bin/python3 -S\nimport os, sys\n${code}\n`, { mode: 0o755 });
}
for (const command of commands) {
  const cwd = mkdtempSync('/tmp/case-');
  const env = { ...process.env, PATH: `${BIN}:${process.env.PATH}`, SH: 'bash', TMP: cwd };
  const result = await verify(command, { cwd, env, timeout: TIMEOUT_MS, policy: UNGUARDED, onAsk: 'run' }).catch(
    (error) => ({
      command,
      error: String(error),
    }),
  );
  console.log(JSON.stringify(result));
}
