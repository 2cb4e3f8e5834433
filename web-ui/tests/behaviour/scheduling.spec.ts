import type { Page } from '@playwright/test';
import type { Schemas } from '@/api/types';
import { chooseFile, finish, openTab, press, rowOf } from '../harness/controls';
import { flowOf, job, newGate } from '../harness/jobs';
import { admin, bodyOf, flowFiles, type Sluice, unique } from '../harness/Sluice';
import { expect, expectAccessible, logInAs, test } from '../harness/test';

const schedulesOf = async (sluice: Sluice, project: string) =>
  (await bodyOf(sluice.http.GET('/api/v1/schedules', { params: { query: { project } } }))).items;

/** Paused, so that it starts nothing by itself. */
async function pausedSchedule(sluice: Sluice, project: string, timing: Schemas['Timing']) {
  const id = await sluice.schedule({ timing, run: { project, flow: 'daily' } });
  await sluice.http.POST('/api/v1/schedules/{id}/pause', { params: { path: { id } } });
  return id;
}

async function confirm(page: Page, action: string) {
  await press(page, action);
  await finish(page, action);
}

test('a flow is scheduled from the run dialog, and its ledger fills', async ({ page, sluice }) => {
  const project = await sluice.deploy(flowFiles({ daily: flowOf([job('load', 'true'), job('mail', 'false')]) }));
  const dialog = page.getByRole('dialog');
  await page.goto(`/ui/projects/${project}/flow?flow=daily`);
  await press(page, 'Run…');
  await dialog.getByRole('button', { name: 'mail' }).click();
  await press(dialog, 'Switch off');
  await press(dialog, 'Schedule…');

  await dialog.getByLabel('Cron expression').fill('0 25 * * *');
  await expect(dialog.getByRole('alert')).toContainText('25');
  await dialog.getByLabel('Cron expression').fill('30 6 * * *');
  await dialog.getByLabel('First logical date').fill('2100-03-01');
  await expect(dialog.getByRole('status')).toContainText('At 06:30 every day (Europe/Berlin)');
  await expect(rowOf(page, 'Next times', '2100-03-02 06:30 Tue')).toContainText('2100-03-01 06:30');
  await expectAccessible(page);
  await dialog.getByLabel('Name').fill('<i>early</i>');
  await finish(page, 'Create schedule');
  await expect(page.getByRole('heading', { name: 'daily · <i>early</i>' })).toBeVisible();
  await expect(page.getByText('Nothing has been due yet')).toBeVisible();

  await press(page, 'Edit…');
  await dialog.getByText('Interval', { exact: true }).click();
  await dialog.getByLabel('Time between runs').fill('1s');
  await dialog.getByLabel('First logical date').clear();
  await finish(page, 'Save');
  // It succeeds only because the job that was switched off has stayed so.
  await expect(rowOf(page, 'Ledger', 'Started').getByRole('img', { name: 'Succeeded' }).first()).toBeVisible();

  await confirm(page, 'Pause');
  await expect(page.getByRole('button', { name: 'Resume' })).toBeVisible();
  await expectAccessible(page);
  await page.getByLabel('Outcome', { exact: true }).first().click();
  await page.getByRole('option', { name: 'Missed' }).click();
  await expect(page.getByText('No due time matches these filters')).toBeVisible();

  await confirm(page, 'Resume');
  await expect(page.getByText('Active', { exact: true })).toBeVisible();
  await confirm(page, 'Delete');
  await expect(page).toHaveURL(/\/scheduling$/);
  expect(await schedulesOf(sluice, project)).toEqual([]);
});

test('a backfill is previewed, paused, resumed and its failed date run again', async ({ page, sluice }) => {
  const [gate, mended] = [newGate(), newGate()];
  const script = `${gate.wait}; [ $\{run.date} != 2020-01-03 ] || ${mended.isOpen}`;
  const project = await sluice.deploy(flowFiles({ daily: flowOf([job('load', script), job('other', 'true')]) }));
  await pausedSchedule(sluice, project, { cron: '@daily', timezone: 'GMT+8' });
  const earlier = await sluice.submit({ project, flow: 'daily', date: '2020-01-02T00:00+08:00', disabled: ['load'] });
  await sluice.until(earlier, 'SUCCEEDED');
  const dialog = page.getByRole('dialog');
  const progress = page.getByRole('status').filter({ hasText: 'dates' });

  await page.goto(`/ui/projects/${project}/flow?flow=daily&tab=schedules`);
  await press(page, 'Backfill…');
  await dialog.getByLabel('First logical date').fill('2020-01-01');
  await dialog.getByLabel('Last logical date').fill('2020-01-04');
  await expect(dialog.getByRole('status')).toHaveText('3 to run, 1 at a time; 1 already there.');
  await expect(rowOf(page, 'Preview', '2020-01-02')).toContainText(new RegExp(`Left alone.*#${earlier}`));
  await expectAccessible(page);
  await finish(page, 'Start 3 runs');

  await expect(progress).toContainText('1 under way');
  await confirm(page, 'Pause');
  gate.open();
  await expect(progress).toContainText('1 succeeded');
  await expectAccessible(page);
  await confirm(page, 'Resume');
  await expect(progress).toHaveText('4 of 4 dates · 2 succeeded · 1 failed · 1 already there');

  mended.open();
  await press(page, 'Run what is missing…');
  await expect(rowOf(page, 'Preview', 'Run again')).toContainText('2020-01-03');
  await finish(page, 'Start 1 run');
  await expect(progress).toHaveText('4 of 4 dates · 1 succeeded · 3 already there');
});

test('a backfill of a flow that ignores the date needs a word from the user, and is cancelled', async ({
  page,
  sluice,
}) => {
  const project = await sluice.deploy(flowFiles({ daily: flowOf([job('load', newGate().wait)]) }));
  await page.goto(`/ui/schedules/${await pausedSchedule(sluice, project, { cron: '@daily' })}`);
  await press(page, 'Backfill…');
  await page.getByLabel('First logical date').fill('2020-01-01');
  await page.getByLabel('Last logical date').fill('2020-01-03');
  await expect(page.getByRole('alert')).toContainText('no use of the date');
  await expect(page.getByRole('button', { name: 'Start backfill' })).toBeDisabled();
  await page.getByLabel('Go ahead').check();
  await finish(page, 'Start 3 runs');

  await confirm(page, 'Cancel backfill');
  await expect(rowOf(page, 'Runs', '2020-01-01')).toContainText(/Killed|Cancelled/);
  await expect(page.getByRole('status')).toContainText('2 not reached');
});

test('a calendar is made from a file, and a new schedule keeps to it without replacing another', async ({
  page,
  sluice,
}) => {
  const project = await sluice.deploy(flowFiles({ daily: flowOf([job('load', 'true')]) }));
  await pausedSchedule(sluice, project, { cron: '@daily' });
  const calendar = unique('calendar');
  const event = ['BEGIN:VEVENT', 'UID:1', 'DTSTART;VALUE=DATE:20990303', 'SUMMARY:Feast', 'END:VEVENT'];
  const file = ['BEGIN:VCALENDAR', 'VERSION:2.0', ...event, 'END:VCALENDAR', ''].join('\r\n');
  const dialog = page.getByRole('dialog');

  await page.goto(`/ui/scheduling?project=${project}&tab=calendars`);
  await press(page, 'New calendar');
  await dialog.getByLabel('Name').fill(calendar);
  await dialog.getByLabel('Sat').uncheck();
  await dialog.getByLabel('Sun').uncheck();
  await chooseFile(page, 'feasts.ics', Buffer.from(file));
  await expectAccessible(page);
  await finish(page, 'Create');
  await expect(rowOf(page, 'Calendars', calendar)).toContainText('2099-03-03');
  await expectAccessible(page);

  await openTab(page, 'Schedules');
  await press(page, 'New schedule…');
  await dialog.getByRole('combobox', { name: 'Flow' }).click();
  await page.getByRole('option', { name: 'daily' }).click();
  await press(dialog, 'Continue');
  await dialog.getByLabel('First logical date').fill('2099-03-01');
  await dialog.getByLabel('Calendar').selectOption(calendar);
  const dueTimes = page.getByRole('table', { name: 'Next times' }).locator('td:first-child');
  await expect(dueTimes).toContainText(['03-02', '03-04', '03-05', '03-06', '03-07', '03-08']);
  await expect(dueTimes.filter({ hasText: '03-03' })).toHaveCount(0);
  await dialog.getByLabel('Name').fill('default');
  await expect(dialog.getByRole('button', { name: 'Create schedule' })).toBeDisabled();
  await dialog.getByLabel('Name').fill('workdays');
  await finish(page, 'Create schedule');
  expect((await schedulesOf(sluice, project)).map(({ timing }) => timing.calendar ?? '')).toEqual(['', calendar]);
});

test('a reader sees why a schedule is suspended and is offered nothing; an admin takes it over', async ({
  page,
  sluice,
}) => {
  const project = await sluice.deploy(flowFiles({ daily: flowOf([job('load', 'echo ${run.date}')]) }));
  const planner = await sluice.newUser(unique('planner'), { [project]: ['READ', 'SCHEDULE'] });
  const id = await sluice.schedule({ timing: { cron: '0 0 1 1 *' }, run: { project, flow: 'daily' } });
  const backfill = { run: { project, flow: 'daily' }, from: '2020-01-01', to: '2020-01-01' };
  await sluice.http.POST('/api/v1/backfills', { body: backfill });
  const offers = page.getByRole('main').getByRole('button', { name: /New|Edit|Pause|Delete|Backfill|Take|Actions/ });
  const row = rowOf(page, 'Schedules', project);

  await logInAs(page, planner);
  await page.goto(`/ui/schedules/${id}`);
  await confirm(page, 'Take over');
  await expect(offers).toHaveText(['Pause', 'Edit…', 'Delete']);

  await sluice.http.PUT('/api/v1/projects/{project}/grants', {
    params: { path: { project } },
    body: { kind: 'USER', name: planner.username, permissions: ['READ'] },
  });
  await page.goto('/ui/scheduling');
  await expect(row).toContainText(new RegExp(`Suspended.*${planner.username}.*SCHEDULE`));
  await expectAccessible(page);
  await expect(offers).toHaveCount(0);
  await openTab(page, 'Backfills');
  await expect(rowOf(page, 'Backfills', project)).toBeVisible();
  await expectAccessible(page);
  await expect(offers).toHaveCount(0);
  await openTab(page, 'Calendars');
  await expect(page.getByText('A calendar says')).toBeVisible();
  await expect(offers).toHaveCount(0);

  await logInAs(page, admin());
  await page.goto(`/ui/scheduling?project=${project}`);
  await press(row, 'Actions for schedule default of daily');
  await page.getByRole('menuitem', { name: 'Take over' }).click();
  await finish(page, 'Take over');
  await expect(row).toContainText('Active');
});
