import { flowOf, job } from '../harness/jobs';
import { flowFiles } from '../harness/Sluice';
import { expect, expectAccessible, test } from '../harness/test';

test("embedded flows fold, and a job's definition opens from the graph", async ({ page, sluice }) => {
  const inner = [job('clean', 'echo cleaning'), job('merge', 'true', ['clean'])];
  const daily = flowOf([job('extract', 'true'), { name: 'sub', type: 'flow', dependsOn: ['extract'], nodes: inner }]);
  const project = await sluice.deploy(
    flowFiles({ daily, report: flowOf([job('send', 'true')], { startAfter: 'daily' }) }),
  );
  await page.goto(`/ui/projects/${project}/flow?flow=daily`);

  await page.getByRole('button', { name: 'Fold sub', exact: true }).click();
  await expect(page.getByRole('button', { name: 'sub:clean' })).toBeHidden();
  await page.getByRole('combobox', { name: 'Find a job' }).fill('clea');
  await page.getByRole('option', { name: 'sub:clean' }).click();
  await expect(page.getByRole('button', { name: 'sub:clean' })).toHaveAttribute('aria-pressed', 'true');
  await expect(page.getByRole('row', { name: 'script echo cleaning' })).toBeVisible();
  await expectAccessible(page);

  await page.getByRole('tab', { name: 'Other flows' }).click();
  await expect(page.getByRole('table', { name: 'Waiting for it' })).toContainText('reportStarts after each success');
});

test('the grid has each run by its logical date, takes in new ones, and leads to a failed job', async ({
  page,
  sluice,
}) => {
  const daily = flowOf([job('extract', 'true'), job('load', '[ "${run.date}" != 2026-03-02 ]', ['extract'])]);
  const project = await sluice.deploy(flowFiles({ daily }));
  await page.goto(`/ui/projects/${project}/flow?flow=daily&tab=grid`);
  await expect(page.getByText('This flow has not run yet')).toBeVisible();

  for (const date of ['2026-03-03', '2026-03-01', '2026-03-02']) {
    await sluice.submit({ project, flow: 'daily', date });
  }
  await expect(page.getByRole('columnheader', { name: /^#/ })).toHaveText(['03-01', '03-02', '03-03']);
  await expect(page.getByRole('gridcell', { name: 'load, Failed' })).toHaveCount(1);
  await expect(page.getByRole('gridcell', { name: 'load, Succeeded' })).toHaveCount(2);
  await expectAccessible(page);

  await page.getByRole('tab', { name: 'Durations' }).click();
  await expect(page.getByRole('table', { name: 'Slowest jobs' }).getByRole('button')).toHaveCount(2);
  await expect(page.getByRole('application', { name: 'The whole run' })).toContainText('03-02');
  await expectAccessible(page);

  await page.getByRole('tab', { name: 'Grid' }).click();
  await page.getByRole('grid').focus();
  for (const key of ['ArrowLeft', 'ArrowDown', 'ArrowDown', 'Enter']) {
    await page.keyboard.press(key);
  }
  await expect(page.getByRole('region', { name: 'load' })).toContainText('Failed');
});
