import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startNap } from '../../src/host/controls/nap.ts';
import { GUARD, workspace } from '../support/workspace.ts';

/** `guard tui` in a real 80×24 terminal, whose raw output is kept too. */
async function openTui(place: ReturnType<typeof workspace>) {
  const raw = join(place.root, 'raw');
  const tmux = (...args: string[]) =>
    place.spawn('tmux', ['-S', join(place.root, 'tmux'), '-u', '-f', '/dev/null', ...args]);
  await tmux('new-session', '-d', '-x', '80', '-y', '24', `exec ${GUARD} tui`, ';', 'pipe-pane', `cat >${raw}`);
  onTestFinished(async () => void (await tmux('kill-server')));
  const screen = async () => (await tmux('capture-pane', '-p')).stdout;
  const sees = (text: string | RegExp) => expect.poll(screen, { timeout: 20_000 }).toMatch(text);
  await sees('fs-');
  return {
    screen,
    sees,
    raw: () => readFileSync(raw, 'utf8'),
    /** Presses a key, and waits for what it should bring. */
    async press(key: string, expected: string | RegExp) {
      await tmux('send-keys', key);
      await sees(expected);
    },
  };
}

test('stages levels, and writes them only on Enter', async () => {
  const place = workspace();
  const levels = async () => JSON.parse((await place.guard(['guards', '--json'])).stdout)[0].level;
  const tui = await openTui(place);
  await tui.press('Space', /deny → ask/);
  await tui.press('2', 'No project is trusted');
  await tui.press('1', 'apply 1 staged');
  expect(await levels()).toBe('deny');
  await tui.press('Enter', 'Applied 1');
  expect(await levels()).toBe('ask');
  await tui.press('v', 'Spares:');
  await tui.press('Escape', 'change level');
  await tui.press('?', 'guard docs guards');
});

test('pins the bundle that was shown, and keeps its control characters off the terminal', async () => {
  const place = workspace();
  await place.guard(['guards', 'new', 'mine']);
  const guards = join(place.env.XDG_CONFIG_HOME, 'guard/guards');
  const hostile = '\x1b]0;owned\x07';
  writeFileSync(join(guards, 'mine', `a${hostile}`), `${hostile}\n`);
  mkdirSync(join(guards, `z${hostile}`));
  const shown = async () => JSON.parse((await place.guard(['guards', 'show', 'mine', '--json'])).stdout);

  const tui = await openTui(place);
  await tui.sees('z\\e]0;owned\\x07');
  await tui.press('Space', (await shown()).hash);
  await tui.press('y', 'off → deny');
  writeFileSync(join(guards, 'mine/late'), 'added after the review');
  await tui.press('Enter', 'changed since it was reviewed');
  expect((await shown()).state).toBe('inert');
  await tui.press('Escape', 'u unstage');
  await tui.press('u', /mine +off +\(/);
  await tui.press('Space', (await shown()).hash);
  await tui.press('y', 'off → deny');
  await tui.press('Enter', 'Applied 1');
  expect((await shown()).state).toBe('enabled');
  expect(tui.raw()).toContain('owned');
  expect(tui.raw()).not.toContain('\x1b]0;');
});

test('trusts and revokes a project, and installs and removes a hook', async () => {
  const place = workspace();
  const tui = await openTui(place);
  await tui.press('2', 'No project is trusted');
  await tui.press('t', 'Trust this directory?');
  await tui.press('y', '(0 enabled)');
  expect((await place.guard(['trust', '--list'])).stdout).toBe(`${place.cwd}\n`);
  await tui.press('x', 'Revoke this project?');
  await tui.press('y', 'No project is trusted');

  await tui.press('3', /aictrl +user +not configured/);
  await tui.press('i', /aictrl +user +current/);
  expect((await place.guard(['hook', 'aictrl', 'status'])).stdout).toContain('current');
  await tui.press('x', 'Remove guard from aictrl');
  await tui.press('y', /aictrl +user +not configured/);
});

test('refreshing a hook keeps its sandbox', async () => {
  const place = workspace();
  await place.guard(['hook', 'aictrl', 'install', '--sandbox']);
  const tui = await openTui(place);
  await tui.press('3', /aictrl +user +current +supervised, sandboxed/);
  await tui.press('i', 'aictrl is already current');
});

test('filters the log, and ends a nap', async () => {
  const place = workspace();
  await place.run('ls');
  await place.run('git reset --hard');
  await place.run('git stash clear');
  await startNap(place.env, 'all');
  const tui = await openTui(place);
  await tui.sees('all enforcement is paused');
  await tui.press('4', 'Decisions: 3');
  await tui.press('b', 'Blocks: 2');
  await tui.press('/', 'esc clear');
  await tui.press('hard', 'Blocks: 1');
  await tui.press('Enter', 'c clear');
  await tui.press('v', 'git-hard-reset: deny');
  await tui.press('Escape', 'Blocks: 1');
  await tui.press('w', 'End the nap?');
  await tui.press('y', 'guard is awake.');
  expect(await tui.screen()).not.toContain('Napping');
});

test('does not open without a terminal', async () => {
  expect((await workspace().guard(['tui'])).stderr).toContain('only a person at a terminal');
});
