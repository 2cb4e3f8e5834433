import { finish, press, rowOf } from '../harness/controls';
import { flowOf, job, newGate } from '../harness/jobs';
import { admin, flowFiles, unique } from '../harness/Sluice';
import { expect, expectAccessible, logInAs, test } from '../harness/test';

test('the overview follows what fails, is late, waits and is due, and takes a decision', async ({ page, sluice }) => {
  const signOff = { name: 'sign-off', type: 'wait', config: { approval: 'Pay <b>them</b>?' } };
  const project = await sluice.deploy(
    flowFiles({
      broken: flowOf([job('load', 'echo no such table; exit 3')]),
      slow: flowOf([job('crawl', newGate().wait)]),
      payroll: flowOf([signOff]),
    }),
  );
  const part = (name: string) => page.getByRole('region', { name, exact: true });
  await page.goto(`/ui/?project=${project}`);
  await expect(page.getByText('Nothing needs you')).toBeVisible();

  await sluice.schedule({ timing: { at: '2100-01-01 12:00Z' }, run: { project, flow: 'payroll' } });
  const deadlines = [{ after: 'PT1S', success: false, alert: true, kill: false }];
  const slow = await sluice.submit({ project, flow: 'slow', deadlines });
  await sluice.submit({ project, flow: 'slow', overlap: 'QUEUE' });
  await sluice.submit({ project, flow: 'broken' });
  const payroll = await sluice.submit({ project, flow: 'payroll' });
  await expect(part('Failing')).toContainText(/broken.*load: .*3/);
  await expect(part('Waiting').getByRole('listitem')).toContainText(['Pay <b>them</b>?', `${slow}`]);
  await expect(part('Due next')).toContainText('2100-01-01 13:00');
  await expectAccessible(page);

  const reader = await sluice.newUser(unique('reader'), { [project]: ['READ'] });
  await logInAs(page, reader);
  await page.goto('/ui/');
  await expect(part('Late')).toContainText(`#${slow}`);
  await expect(part('Waiting')).toContainText('Pay <b>them</b>?');
  await expect(page.getByRole('button', { name: /Approve|Reject/ })).toHaveCount(0);

  await logInAs(page, admin());
  await page.goto(`/ui/?project=${project}`);
  await press(page, 'Approve');
  await finish(page, 'Approve');
  await sluice.until(payroll, 'SUCCEEDED');
  await expect(part('Waiting').getByRole('listitem')).toHaveCount(1);
  await part('Failing').getByRole('link').click();
  await expect(page.getByText('no such table')).toBeVisible();
});

test('a run leaves Executing for History, whose filters are in the address', async ({ page, sluice }) => {
  const gate = newGate();
  const project = await sluice.deploy(
    flowFiles({ daily: flowOf([job('load', gate.wait)]), broken: flowOf([job('load', 'false')]) }),
  );
  const rows = page.getByRole('table', { name: 'Runs' }).locator('tbody tr');
  await sluice.until(await sluice.submit({ project, flow: 'broken', date: '2020-05-01T23:30Z' }), 'FAILED');
  await page.goto(`/ui/executing?project=${project}`);
  await expect(page.getByText('Nothing is running')).toBeVisible();
  await sluice.submit({ project, flow: 'daily', label: 'Month <end>' });
  await expect(rowOf(page, 'Runs', 'Month <end>')).toContainText('Running');
  await expectAccessible(page);
  gate.open();
  await expect(page.getByText('Nothing is running')).toBeVisible();

  await page.getByRole('link', { name: 'History' }).click();
  await expect(page.getByRole('heading', { name: 'History' })).toBeVisible();
  await page.getByRole('combobox', { name: 'Project' }).fill(project);
  await page.getByRole('option', { name: project }).click();
  await expect(rows).toContainText(['daily', 'broken']);
  await page.getByLabel('Flow or label').fill('month <');
  await expect(rows).toHaveText([/daily/]);
  await page.getByLabel('Flow or label').clear();
  await page.getByLabel('Status', { exact: true }).first().click();
  await page.getByRole('option', { name: 'Failed' }).click();
  await page.keyboard.press('Escape');
  await press(page, 'More filters');
  // In Berlin that run's date is already the 2nd.
  await page.getByLabel('Logical date from').fill('2020-05-02');
  await expect(page).toHaveURL(`/ui/history?project=${project}&status=FAILED&dateFrom=2020-05-02`);

  await page.reload();
  await expect(rows).toHaveText([/broken/]);
  await expect(page.getByLabel('Logical date from')).toHaveValue('2020-05-02');
  await expectAccessible(page);
  await page.getByLabel('Logical date until').fill('2020-05-01');
  await expect(page.getByText('No run matches these filters')).toBeVisible();
  await press(page, 'Clear filters');
  await expect(page).toHaveURL('/ui/history');
});
