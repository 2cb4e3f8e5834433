import { flowOf, job, newGate } from '../harness/jobs';
import { flowFiles } from '../harness/Sluice';
import { expect, test } from '../harness/test';

test('seven tabs share one stream, which another takes over when its holder is closed', async ({
  page,
  context,
  sluice,
}) => {
  const [first, second] = [newGate(), newGate()];
  const project = await sluice.deploy(
    flowFiles({ daily: flowOf([job('a', first.wait), job('b', second.wait, ['a'])]) }),
  );
  const id = await sluice.submit({ project, flow: 'daily' });
  let streams = 0;
  context.on('response', (response) => (streams += Number(response.url().endsWith('/api/v1/events'))));

  // With no timer to fall back on, only an event can bring a change.
  await context.addInitScript(() => Object.assign(window, { setInterval: () => 0 }));
  let tab = page;
  for (let count = 0; count < 7; count++) {
    tab = count ? await context.newPage() : page;
    await tab.goto(`/ui/runs/${id}`);
    await expect(tab.getByRole('button', { name: 'a, Running' })).toBeVisible();
  }
  first.open();
  await expect(tab.getByRole('button', { name: 'b, Running' })).toBeVisible();
  expect(streams).toBe(1);

  await page.close();
  await expect.poll(() => streams).toBe(2);
  second.open();
  await expect(tab.getByRole('button', { name: 'b, Succeeded' })).toBeVisible();
});

test('while the server is out of reach a page says so, and afterwards catches up', async ({ page, sluice }) => {
  const gate = newGate();
  const project = await sluice.deploy(flowFiles({ daily: flowOf([job('load', gate.wait)]) }));
  const id = await sluice.submit({ project, flow: 'daily' });
  await page.route('**/api/v1/events', (route) => route.abort());
  await page.goto(`/ui/runs/${id}`);
  await expect(page.getByRole('button', { name: 'load, Running' })).toBeVisible();

  await page.route('**/api/**', (route) => route.abort());
  await expect(page.getByRole('alert')).toContainText('may be out of date');
  await expect(page.getByRole('button', { name: 'load, Running' })).toBeVisible();
  gate.open();

  const stream = page.waitForResponse('**/api/v1/events');
  await page.unrouteAll();
  await expect(page.getByRole('button', { name: 'load, Succeeded' })).toBeVisible();
  await expect(page.getByRole('alert')).toBeHidden();
  expect((await stream).ok()).toBe(true);
});
