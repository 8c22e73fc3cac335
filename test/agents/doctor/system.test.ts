import { expect, test } from 'vitest';
import { examineSystem } from '../../../src/agents/doctor/system.ts';

const RELEASE = '/proc/sys/kernel/osrelease';
const YAMA = '/proc/sys/kernel/yama/ptrace_scope';
const status = (seccomp, capabilities = '0') => ({
  '/proc/self/status': `TracerPid:\t0\nCapEff:\t${capabilities}\nSeccomp:\t${seccomp}\nSeccomp_filters:\t1\n`,
});

test.each([
  [{ [RELEASE]: '4.19.0-6-amd64\n' }, false, []],
  [{ [RELEASE]: '4.4.0\n' }, false, [['kernel', 'warning', /4\.8/]]],
  [{ [RELEASE]: '4.4.0-19041-Microsoft\n' }, true, [['kernel', 'problem', /wsl --set-version/]]],
  [{ [RELEASE]: '5.15.90.1-microsoft-standard-WSL2\n' }, false, []],
  [{ [YAMA]: '1\n' }, false, []],
  [{ [YAMA]: '2\n' }, true, [['Yama', 'problem', /sysctl/]]],
  [{ [YAMA]: '2\n', ...status(0, '80000') }, false, [['privileges', 'warning', /ordinary user/]]],
  [{ [YAMA]: '3\n' }, true, [['Yama', 'problem', /reboot/]]],
  [{ ...status(2), '/.dockerenv': '' }, false, []],
  [{ ...status(2), '/run/.containerenv': '' }, true, [['seccomp', 'problem', /container's profile/]]],
  [status(2), true, [['seccomp', 'problem', /outside the sandbox/]]],
])('%j, the trial failing: %s', (files, trialFailed, expected) => {
  const all = { [RELEASE]: '6.1.0\n', ...status(0), ...files };
  const faults = examineSystem((path) => all[path], trialFailed).filter((each) => each.status !== 'ok');
  expect(faults.map(({ topic, status, fix }) => [topic, status, fix])).toEqual(
    expected.map(([topic, status, fix]) => [topic, status, expect.stringMatching(fix)]),
  );
});
