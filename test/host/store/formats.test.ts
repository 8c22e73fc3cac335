// The fixtures are files as a release wrote them. They never change: a new format gets a new directory.
import { cpSync, readdirSync } from 'node:fs';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { currentNap } from '../../../src/host/controls/nap.ts';
import { claimPasses } from '../../../src/host/controls/passes.ts';
import { readTrust } from '../../../src/host/controls/trust.ts';
import { listCustomGuards } from '../../../src/host/custom-guards/discover.ts';
import { memoised } from '../../../src/host/custom-guards/memo.ts';
import { readLog } from '../../../src/host/log/read.ts';
import { loadPolicy } from '../../../src/host/policy/load.ts';
import { controlSpace } from '../../support/controls.ts';

/** A nap is sealed to its path, and this one is the same in every checkout. */
const V1 = '/proc/self/cwd/test/host/store/fixtures/v1';
const WRITTEN = Date.UTC(2027, 0, 1);
const env = { HOME: '/home/dev', XDG_CONFIG_HOME: `${V1}/config`, XDG_STATE_HOME: `${V1}/state` };

function copyOfState() {
  const space = controlSpace();
  cpSync(`${V1}/state/guard`, space.state(''), { recursive: true });
  return space;
}

beforeEach(() => void vi.setSystemTime(WRITTEN + 1000));
afterEach(() => void vi.useRealTimers());

test('the configuration and a project file', async () => {
  expect((await loadPolicy({ cwd: `${V1}/project`, env })).guards).toEqual({
    'git-history-rewrite': 'off',
    'git-hard-reset': 'deny',
    'git-protected-push': 'deny',
  });
});

test('trust, a manifest and the hash that pins it', async () => {
  expect(readTrust(env).roots).toEqual(['/home/dev/project']);
  expect(await listCustomGuards(env, '/')).toMatchObject([{ name: 'no-deploy', state: 'enabled', level: 'deny' }]);
});

test('the log', () => {
  expect(readLog(env)).toMatchObject([
    { source: 'claude', decision: 'deny', blocked: true, reasons: [{ id: 'no-deploy' }] },
    { decision: 'allow', programs: ['ls'] },
  ]);
});

test('a nap', () => {
  expect(currentNap(env)).toEqual({ pauses: 'self-protection', until: WRITTEN + 600_000 });
});

test('a pass', async () => {
  const subject = { command: 'deploy now', cwd: '/home/dev/project' };
  expect(await claimPasses(copyOfState().env, subject, 'run')).toEqual(['no-deploy']);
});

test('a remembered answer', () => {
  const { env, text, state } = copyOfState();
  const { key } = JSON.parse(text(state(`answers/${readdirSync(state('answers'))[0]}`)));
  expect(memoised(env, key, () => ({ decision: 'abstain' }))).toMatchObject({ decision: 'block', reason: 'deploys' });
});
