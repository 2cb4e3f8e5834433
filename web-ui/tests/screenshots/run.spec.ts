import { shoot } from '../harness/shoot';
import { expect, test } from '../harness/test';
import { flow, project, warehouse } from './warehouse';

test('a failed run', async ({ page, sluice }) => {
  await page.goto(`/ui/runs/${(await warehouse(sluice)).failed}`);
  await expect(page.getByRole('log')).toContainText('already exists');
  await shoot(page, 'run-failed');

  await page.getByRole('tab', { name: 'Timeline' }).click();
  await page.getByRole('tab', { name: 'Properties' }).click();
  await shoot(page, 'run-timeline');

  await page.getByRole('tab', { name: 'Options' }).click();
  await page.getByRole('tab', { name: 'Attempts' }).click();
  await shoot(page, 'run-options');

  await page.getByRole('button', { name: 'Clear…' }).click();
  await shoot(page, 'run-clear');
});

test('a live run', async ({ page, sluice }) => {
  await warehouse(sluice);
  const id = await sluice.submit({
    project,
    flow,
    label: 'Reload after the price fix',
    parameters: { trouble: 'slow' },
  });
  await sluice.until(id, 'SUCCEEDED', 'load-facts');
  await page.goto(`/ui/runs/${id}`);
  await expect(page.getByRole('button', { name: 'Kill' })).toBeVisible();
  await shoot(page, 'run-live');
});

test('a run that waits, in Chinese', async ({ page, sluice }) => {
  await warehouse(sluice);
  await page.addInitScript(() => localStorage.setItem('sluice.language', 'zh-CN'));
  await page.goto(`/ui/runs/${await sluice.submit({ project, flow: 'payroll' })}?tab=journal&job=sign-off`);
  await expect(page.getByRole('button', { name: '批准' })).toBeVisible();
  await shoot(page, 'run-approval');
});
