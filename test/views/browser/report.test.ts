import { expect, test } from 'vitest';
import { sharedBrowser } from '../../support/browser.ts';
import { END, exec, jsonLines, REFUSED, START } from '../../support/reports.ts';
import { workspace } from '../../support/workspace.ts';

const open = sharedBrowser();
const MARKUP = '</script><!--<img src=x onerror=alert(1)>';

test('the page draws only the rows in view of 50,000, finds any of them, and keeps arguments as text', async () => {
  const prediction = [{ invocations: [0], argv: ['make'], scope: 'open' }];
  const compiles = Array.from({ length: 49_998 }, (_, at) => exec(at + 1, ['cc', `f${at}.c`], { parent: 0 }));
  const refused = exec(49_999, ['curl', MARKUP], { parent: 0, ...REFUSED });
  const records = [{ ...START, prediction }, exec(0, ['make'], { invocation: 0 }), ...compiles, refused, END];
  const space = workspace({ r: jsonLines(records) });
  await space.guard(['report', 'r', '--output', 'r.html']);
  const page = await open(`file://${space.path('r.html')}`);
  const commands = () => page.locator('[role=treeitem] code').allTextContents();

  expect(await page.getByLabel('Refusals').textContent()).toContain(MARKUP);
  expect((await commands()).length).toBeLessThan(50);
  await page.getByRole('button', { name: 'Show in tree' }).click();
  await page.getByRole('treeitem', { name: MARKUP, selected: true }).waitFor();
  expect(await page.locator('img').count()).toBe(0);

  await page.keyboard.press('Home');
  await page.getByLabel('Selected exec').getByText('Predicted as').waitFor();
  await page.keyboard.press('ArrowLeft');
  await expect.poll(commands).toEqual(['make']);

  await page.getByRole('searchbox').fill('CC f31234.c');
  await expect.poll(commands).toEqual(['make', 'cc f31234.c']);
  await page.getByRole('searchbox').fill('');
  await page.getByRole('option', { name: 'make' }).click();
  await expect.poll(commands).toEqual(['make']);
});
