import { expect, test } from 'vitest';
import { sharedBrowser } from '../../support/browser.ts';
import { END, exec, jsonLines, REFUSED, START } from '../../support/reports.ts';

const open = sharedBrowser();
const PAGE = new URL('../../../dist/pages/playground.html', import.meta.url).href;
const MARKUP = '<img src=x onerror=alert(1)>';

const decided = (page, decision: string) => page.locator(`.decision:text-is("${decision}")`).waitFor();
const editor = (page, name: string) => page.getByRole('textbox', { name, exact: true });

async function retype(page, name: string, text: string) {
  await editor(page, name).press('Control+a');
  await page.keyboard.insertText(text);
}

test('the decision follows the command and the policy, and a link brings both back as text', async () => {
  const page = await open(PAGE);
  await retype(page, 'Command', `ls; nice touch '${MARKUP}'`);
  await decided(page, 'delegate');
  await page.getByLabel('Prediction').getByRole('button', { name: /^nice/ }).focus();
  await expect
    .poll(async () => (await page.locator('.pointed').allTextContents()).join(''))
    .toBe(`nice touch '${MARKUP}'`);

  await retype(page, 'Policy', '[[rules]]\ndecision = "deny"\ncomand = "touch"');
  await decided(page, 'no decision');
  expect(await page.getByRole('alert').textContent()).toBe('Line 3: unknown key "comand"');
  expect((await page.locator('.cm-lintRange-error').allTextContents()).join('')).toBe('comand = "touch"');

  await page.getByRole('button', { name: 'permission.bash' }).click();
  await retype(page, 'Policy', '{"permission": {"bash": {"touch *": "deny"}}}');
  await decided(page, 'deny');
  await page.getByRole('button', { name: 'Copy link' }).click();
  const linked = await open(await page.evaluate('location.href'));
  await decided(linked, 'deny');
  expect(await linked.getByLabel('Decision').textContent()).toContain(MARKUP);
  expect(await linked.locator('img').count()).toBe(0);
});

test('at phone width, the tutorial, the catalogue and a dropped report work and fit', async () => {
  const page = await open(PAGE, { width: 360, height: 700 });
  const press = (name: string) => page.getByRole('button', { name, exact: true }).press('Enter');
  const expectFit = async () => expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360);

  await press('Tutorial');
  for (let step = 0; step < 4; step++) await press('Next');
  await page.getByLabel('Enforcement').getByText('fails with EPERM').waitFor();
  await expectFit();

  await press('Guards');
  await page.locator('summary', { hasText: 'git-hard-reset' }).press('Enter');
  await press('deny git reset --hard');
  await decided(page, 'deny');
  await expectFit();

  const drop = async (text: string) => {
    const dataTransfer = await page.evaluateHandle((content) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([content], 'run.jsonl'));
      return transfer;
    }, text);
    await editor(page, 'Command').dispatchEvent('drop', { dataTransfer });
  };
  await drop(jsonLines([{ ...START, version: 2 }]));
  await page.getByRole('alert').getByText('format version 2').waitFor();
  await drop(jsonLines([START, exec(0, ['curl', MARKUP], REFUSED), END]));
  await page.getByRole('treeitem', { name: MARKUP }).waitFor();
  expect(await editor(page, 'Command').textContent()).toBe('git reset --hard');
  await expectFit();
});
