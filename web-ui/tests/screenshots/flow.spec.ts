import { openTab } from '../harness/controls';
import { shoot } from '../harness/shoot';
import { expect, test } from '../harness/test';
import { flow, project, warehouse } from './warehouse';

test('a flow', async ({ page, sluice }) => {
  await warehouse(sluice);
  await page.goto(`/ui/projects/${project}/flow?flow=${flow}&job=load-facts`);
  await expect(page.getByText('data-platform')).toBeVisible();
  await shoot(page, 'flow-graph');

  for (const tab of ['Grid', 'Durations', 'Other flows']) {
    await openTab(page, tab);
    await shoot(page, `flow-${tab.toLowerCase().replace(' ', '-')}`);
  }
  await openTab(page, 'Log search');
  await page.getByRole('textbox', { name: 'Search the logs' }).fill('88213');
  await page.keyboard.press('Enter');
  await expect(page.getByText('lines match')).toBeVisible();
  await shoot(page, 'flow-log-search');

  await page.getByRole('button', { name: 'Run…' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'extract-customers' }).click();
  await page.getByRole('button', { name: 'Switch off' }).click();
  await shoot(page, 'run-dialog');
});
