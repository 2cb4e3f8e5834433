import { finish, press } from '../harness/controls';
import { flowOf, job } from '../harness/jobs';
import { shoot } from '../harness/shoot';
import { bodyOf, flowFiles, type Sluice } from '../harness/Sluice';
import { expect, test } from '../harness/test';
import { flow, project, warehouse } from './warehouse';

const day = (daysAgo: number) => new Date(Date.now() - daysAgo * 86_400_000).toISOString().slice(0, 10);

/** Adds schedules in each state to the warehouse, and a second project. */
async function scene(sluice: Sluice) {
  await warehouse(sluice);
  const year = new Date().getFullYear();
  await sluice.http.PUT('/api/v1/calendars/{name}', {
    params: { path: { name: 'cn-workdays' } },
    body: {
      holidays: ['01-01', '02-08', '02-09', '02-10', '04-05', '05-03', '10-01', '10-04'].map((it) => `${year}-${it}`),
      workdays: [`${year}-02-20`, `${year}-10-09`],
    },
  });
  const invoices = flowOf([job('export', 'test $(date -d ${run.date} +%u) != 3')], {
    schedules: [{ name: 'hourly', cron: '15 * * * *' }],
  });
  const accounts = await sluice.deploy(flowFiles({ invoices, dunning: flowOf([job('remind', 'true')]) }), 'accounts');
  await sluice.schedule({ timing: { cron: '0 8 * * MON' }, run: { project: accounts, flow: 'dunning' } });
  await sluice.upload(accounts, flowFiles({ invoices }));

  const timezone = 'Asia/Shanghai';
  await sluice.schedule({ name: 'nightly', timing: { cron: '30 2 * * *', timezone }, run: { project, flow } });
  const monthly = { cron: '0 9 25 * *', timezone: 'Europe/Berlin' };
  const id = await sluice.schedule({ name: 'monthly', timing: monthly, run: { project, flow: 'payroll' } });
  await sluice.http.POST('/api/v1/schedules/{id}/pause', { params: { path: { id } } });
  return sluice.schedule({
    name: 'workdays',
    timing: { cron: '0 7 * * *', timezone, start: day(12), catchup: 'ALL', calendar: 'cn-workdays' },
    run: { project: accounts, flow: 'invoices', parameters: { ledger: 'cn' } },
  });
}

test('the overview, runs and schedules', async ({ page, sluice }) => {
  test.slow();
  const workdays = await scene(sluice);
  async function visit(path: string, text: string, name: string) {
    await page.goto(`/ui/${path}`);
    await expect(page.getByRole('main').getByText(text).filter({ visible: true }).first()).toBeVisible();
    await shoot(page, name);
  }

  await visit(`schedules/${workdays}`, 'Day off', 'schedule');
  await press(page, 'Edit…');
  await expect(page.getByRole('table', { name: 'Next times' })).toBeVisible();
  await shoot(page, 'schedule-editor');
  await page.getByRole('dialog').getByRole('tab', { name: 'Run options' }).click();
  await shoot(page, 'schedule-editor-options');

  await page.goto(`/ui/schedules/${workdays}`);
  await press(page, 'Backfill…');
  await page.getByLabel('First logical date').fill(day(12));
  await page.getByLabel('Last logical date').fill(day(1));
  await page.getByLabel('Dates that have had a run').selectOption('FAILED');
  await expect(page.getByText('Run again', { exact: true }).first()).toBeVisible();
  await shoot(page, 'backfill-dialog');
  await page.getByRole('button', { name: /^Start \d/ }).click();
  await expect(page.getByRole('button', { name: 'Run what is missing…' })).toBeVisible();

  const deadlines = [{ after: 'PT1S', success: false, alert: true, kill: false }];
  const slow = { project, flow, parameters: { trouble: 'slow' } };
  await sluice.submit({ ...slow, deadlines, label: 'Month-end reload' });
  await sluice.submit({ ...slow, overlap: 'QUEUE' });
  await sluice.submit({ project, flow: 'payroll' });
  await sluice.until(await sluice.submit({ project, flow, parameters: { trouble: 'duplicates' } }), 'FAILED');
  await visit('', 'Past a deadline', 'overview');

  const body = { run: { ...slow, maxActiveRuns: 2 }, from: day(30), to: day(20) };
  const { id } = await bodyOf(sluice.http.POST('/api/v1/backfills', { body }));
  await visit(`backfills/${id}`, 'under way', 'backfill');
  await press(page, 'Pause');
  await finish(page, 'Pause');
  await visit('executing', 'Month-end reload', 'executing');
  await visit(`history?project=${project}&status=SUCCEEDED,FAILED&from=${day(2)}`, flow, 'history');
  await visit('scheduling', 'nightly', 'scheduling');
  await visit('scheduling?tab=backfills', 'under way', 'backfills');
  await visit('projects/accounts/flow?flow=invoices&tab=schedules', 'workdays', 'flow-schedules');
  await visit('scheduling?tab=calendars', 'January', 'calendars');
  await press(page, 'Edit cn-workdays');
  await shoot(page, 'calendar-editor');

  await page.evaluate(() => localStorage.setItem('sluice.language', 'zh-CN'));
  await visit('', '即将到期', 'overview-chinese');
  await sluice.http.POST('/api/v1/backfills/{id}/cancel', { params: { path: { id } } });
});
