import { readFile } from 'node:fs/promises';
import { flowOf, job, newGate } from '../harness/jobs';
import { flowFiles, type Sluice } from '../harness/Sluice';
import { expect, expectAccessible, test } from '../harness/test';

async function runScript(sluice: Sluice, script: string) {
  const project = await sluice.deploy(flowFiles({ daily: flowOf([job('load', script)]) }));
  return sluice.submit({ project, flow: 'daily' });
}

test('a log shows colours, keeps markup as text, and can be downloaded', async ({ page, sluice }) => {
  const id = await runScript(sluice, String.raw`printf '\033[31mred\033[0m <img src=x onerror=alert(1)> 你好\n'`);
  await sluice.until(id, 'SUCCEEDED');
  await page.goto(`/ui/runs/${id}?job=load`);

  await expect(page.getByRole('log')).toContainText('red <img src=x onerror=alert(1)> 你好');
  await expect(page.getByRole('log').getByText('red', { exact: true })).toHaveCSS('color', 'rgb(255, 138, 133)');

  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Download' }).click();
  expect(await readFile(await (await download).path(), 'utf8')).toContain('\x1b[31mred\x1b[0m <img');
});

test('a long log scrolls past what is in memory, and a line has a link', async ({ page, sluice }) => {
  const id = await runScript(sluice, 'seq -f "line %06g of the log, with some more words to fill it" 100000');
  await sluice.until(id, 'SUCCEEDED');
  await page.goto(`/ui/runs/${id}?job=load`);
  const log = page.getByRole('log');
  await expect(log.getByText('line 100000 ')).toBeInViewport();

  const topLine = async () => Number(/line (\d+)/.exec(await log.innerText())?.[1]);
  await log.hover();
  await expect.poll(async () => page.mouse.wheel(0, -20_000).then(topLine), { intervals: [50] }).toBeLessThan(90_000);
  expect(await log.getByText(/^line/).count()).toBeLessThan(100);

  await page.getByRole('button', { name: 'Go to the start' }).click();
  await log.getByText('line 000003 ').getByRole('link').click();
  await page.reload();
  await expect(log.locator('[aria-current]')).toContainText('line 000003 ');
  await expect(log.locator('[aria-current]')).toBeInViewport();
});

test('a live log stays where the reader has scrolled to, until told to follow', async ({ page, sluice }) => {
  const gate = newGate();
  const id = await runScript(sluice, `seq -f "early %g." 200; ${gate.wait}; seq -f "late %g." 200`);
  await page.goto(`/ui/runs/${id}?job=load`);
  const log = page.getByRole('log');
  const follow = page.getByRole('button', { name: 'Follow the end' });
  await expect(log.getByText('early 200.')).toBeInViewport();

  await log.hover();
  await page.mouse.wheel(0, -10_000);
  await expect(follow).toHaveAttribute('aria-pressed', 'false');
  gate.open();
  await expect(page.getByRole('button', { name: 'load, Succeeded' })).toBeVisible();
  await expect(log.getByText('early 1.')).toBeInViewport();

  await follow.click();
  await expect(log.getByText('late 200.')).toBeInViewport();
});

test('a live log grows by its stream, with no timer', async ({ page, sluice }) => {
  const [second, end] = [newGate(), newGate()];
  const id = await runScript(sluice, `echo first; ${second.wait}; echo second; ${end.wait}`);
  await page.addInitScript(() => Object.assign(window, { setInterval: () => 0 }));
  await page.goto(`/ui/runs/${id}?job=load`);
  await expect(page.getByRole('log')).toContainText('first');

  second.open();
  await expect(page.getByRole('log')).toContainText('second');
  end.open();
});

test("a line is found in one log, in a run's logs and in a flow's", async ({ page, sluice }) => {
  const nodes = [
    job('load', 'seq 90000; echo "Needle (a+b) in load"; seq 90000'),
    job('tidy', 'echo "needle (a+b) in tidy"'),
  ];
  const project = await sluice.deploy(flowFiles({ daily: flowOf(nodes) }));
  const id = await sluice.submit({ project, flow: 'daily' });
  await sluice.until(id, 'SUCCEEDED');
  const matches = page.getByRole('navigation', { name: 'Matching lines' }).getByRole('link');
  const marked = page.getByRole('log').locator('[aria-current]');
  async function search(box: string, lines: number) {
    await page.getByRole('textbox', { name: box }).fill('needle (a+b)');
    await page.keyboard.press('Enter');
    await expect(matches).toHaveCount(lines);
  }

  await page.goto(`/ui/runs/${id}?job=load`);
  await search('Search this log', 1);
  await matches.click();
  await expect(marked).toHaveText('Needle (a+b) in load');
  await expect(marked.locator('mark')).toBeInViewport();
  await expectAccessible(page);

  await page.goto(`/ui/runs/${id}?tab=search`);
  await search('Search the logs', 2);
  await matches.getByText('in tidy').click();
  await expect(marked).toHaveText('needle (a+b) in tidy');

  await page.goto(`/ui/projects/${project}/flow?flow=daily&tab=search`);
  await search('Search the logs', 2);
  await matches.getByText('in load').click();
  await expect(marked).toBeInViewport();
});
