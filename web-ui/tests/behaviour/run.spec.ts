import type { Page } from '@playwright/test';
import { finish, press } from '../harness/controls';
import { flowOf, job, newGate } from '../harness/jobs';
import { flowFiles, unique } from '../harness/Sluice';
import { expect, expectAccessible, logInAs, test } from '../harness/test';

const node = (page: Page, name: string) =>
  page.getByRole('group', { name: 'Graph' }).getByRole('button', { name, exact: true });
const dialog = (page: Page) => page.getByRole('dialog');

/** Presses a button, checks the jobs that its dialog lists under each heading, and confirms. */
async function act(page: Page, action: string, touched: Record<string, string[]>) {
  await page.getByRole('button', { name: new RegExp(`^${action}…?$`) }).click();
  for (const [effect, jobs] of Object.entries(touched)) {
    await expect(dialog(page).getByRole('group', { name: effect })).toContainText(`(${jobs.length})${jobs.join('')}`);
  }
  await dialog(page).getByRole('button', { name: action }).click();
  await expect(dialog(page)).toBeHidden();
}

test('a flow is run with a job switched off, watched, paused and killed', async ({ page, sluice }) => {
  const gate = newGate();
  const nodes = [
    job('extract', 'exit 1'),
    job('load', `echo "loading $\{region}"; ${gate.wait}; echo second line; sleep 600`, ['extract']),
    job('report', 'true', ['load']),
  ];
  const params = { region: { default: 'eu', choices: ['eu', 'us'] } };
  const project = await sluice.deploy(flowFiles({ daily: flowOf(nodes, { params }) }));

  await page.goto(`/manager?project=${project}&flow=daily`);
  await page.getByRole('button', { name: 'Run…' }).click();
  await dialog(page).getByRole('button', { name: 'extract' }).click();
  await dialog(page).getByRole('button', { name: 'Switch off' }).click();
  await expect(dialog(page).getByRole('status')).toHaveText('2 of 3 jobs will run');
  await dialog(page).getByRole('combobox', { name: 'region' }).click();
  await page.getByRole('option', { name: 'us' }).click();
  await dialog(page).getByLabel('Label').fill('<b>by hand</b>');
  await expectAccessible(page);
  await dialog(page).getByRole('button', { name: 'Run now' }).click();

  await expect(page.getByText('<b>by hand</b>')).toBeVisible();
  await expect(node(page, 'extract, Skipped')).toBeVisible();
  await node(page, 'load, Running').click();
  await expect(page.getByRole('log')).toContainText('loading us');
  await expect(page.getByRole('log')).not.toContainText('second line');
  gate.open();
  await expect(page.getByRole('log')).toContainText('second line');

  await act(page, 'Pause', { Finish: ['load'], 'Do not start': ['report'] });
  await act(page, 'Continue', { Start: ['report'] });
  await act(page, 'Kill', { 'Are killed': ['load'], 'Are cancelled': ['report'] });
  await expect(node(page, 'load, Killed')).toBeVisible();

  await page.getByRole('button', { name: 'Run again…' }).click();
  await expect(dialog(page).getByRole('combobox', { name: 'region' })).toHaveValue('us');
  await expect(dialog(page).getByRole('button', { name: 'extract, Switched off' })).toBeVisible();
});

test("a failed run opens on the failed job's last lines, and resumes with the version chosen", async ({
  page,
  sluice,
}) => {
  const version = (script: string) =>
    flowFiles({
      daily: flowOf([
        job('extract', 'echo \'{"rows": 42}\' > "$JOB_OUTPUT_PROP_FILE"'),
        { name: 'sub', type: 'flow', dependsOn: ['extract'], nodes: [job('load', script)] },
        job('report', 'true', ['sub']),
      ]),
    });
  const project = await sluice.deploy(version('seq 50000; echo the disk is full; exit 3'));
  const id = await sluice.submit({ project, flow: 'daily' });
  await sluice.until(id, 'FAILED');
  await sluice.upload(project, version('echo mended'));

  await page.goto(`/executor?execid=${id}`);
  await expect(page.getByRole('log').getByText('the disk is full')).toBeInViewport();
  await expectAccessible(page);

  await page.getByRole('button', { name: 'Resume' }).click();
  await expect(dialog(page).getByRole('group', { name: 'Run afresh' })).toContainText('(2)sub:loadreport');
  await expect(dialog(page).getByRole('button', { name: 'Resume' })).toBeDisabled();
  await dialog(page).getByLabel('Version 2, the newest').check();
  await dialog(page).getByRole('button', { name: 'Resume' }).click();
  await expect(node(page, 'report, Succeeded')).toBeVisible();
  await expect(page.getByRole('log')).toContainText('mended');

  await page.getByRole('tab', { name: 'Attempts' }).click();
  await expect(page.getByRole('table', { name: 'Attempts' }).getByRole('row')).toHaveText([
    /Exit code/,
    /Succeeded/,
    /Failed/,
  ]);
  await page.getByRole('tab', { name: 'Properties' }).click();
  await expect(page.getByRole('row', { name: 'script echo mended' })).toBeVisible();
  await page.getByRole('tab', { name: 'Timeline' }).click();
  await page.getByRole('button', { name: /extract Critical path/ }).click();
  await page.getByRole('tab', { name: 'Outputs' }).click();
  await expect(page.getByRole('row', { name: 'rows 42' })).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('tab', { name: 'Journal' }).click();
  await expect(page.getByRole('log', { name: 'Journal' })).toContainText(/resumed by admin/i);
});

test("on a phone too, a failed run opens on the failed job's last lines", async ({ page, sluice }) => {
  const project = await sluice.deploy(
    flowFiles({ daily: flowOf([job('load', 'seq 500; echo the disk is full; exit 3')]) }),
  );
  const id = await sluice.submit({ project, flow: 'daily' });
  await sluice.until(id, 'FAILED');

  await page.setViewportSize({ width: 390, height: 800 });
  await page.goto(`/ui/runs/${id}`);
  await expect(page.getByRole('log').getByText('the disk is full')).toBeInViewport();
  await expectAccessible(page);
});

test('jobs are retried, marked and cleared, each after showing what it touches', async ({ page, sluice }) => {
  const [mended, done] = [newGate(), newGate()];
  const nodes = [
    job('flaky', mended.isOpen),
    job('slow', done.wait),
    job('broken', 'false', ['flaky']),
    job('end', 'true', ['broken', 'slow']),
  ];
  const project = await sluice.deploy(flowFiles({ daily: flowOf(nodes) }));
  const id = await sluice.submit({ project, flow: 'daily', failureAction: 'FINISH_POSSIBLE' });
  await page.goto(`/ui/runs/${id}`);
  await expect(node(page, 'flaky, Failed')).toBeVisible();

  mended.open();
  await act(page, 'Retry failed jobs', { 'Run afresh': ['flaky', 'broken'] });
  done.open();
  await sluice.until(id, 'FAILED');

  await node(page, 'broken, Failed').click();
  await act(page, 'Mark', { 'Get that status': ['broken'], 'Run afresh': ['end'] });
  await expect(node(page, 'end, Succeeded')).toBeVisible();

  await node(page, 'slow, Succeeded').click();
  await act(page, 'Clear', { 'Run afresh': ['slow', 'end'] });
  await expect(page.getByRole('combobox', { name: 'Attempt' })).toContainText('Attempt 2: Succeeded');
});

test('a reader is offered no action, and an approver lets the run go on', async ({ page, sluice }) => {
  const nodes = [
    { name: 'sign-off', type: 'wait', config: { approval: 'Pay them?' } },
    job('pay', 'true', ['sign-off']),
  ];
  const project = await sluice.deploy(flowFiles({ payroll: flowOf(nodes) }));
  const id = await sluice.submit({ project, flow: 'payroll' });
  const reader = await sluice.newUser(unique('reader'), { [project]: ['READ'] });
  const operator = await sluice.newUser(unique('operator'), { [project]: ['READ', 'EXECUTE'] });

  await logInAs(page, reader);
  await page.goto(`/ui/runs/${id}?job=sign-off`);
  await expect(page.getByRole('group', { name: 'What waits' })).toContainText('Pay them?');
  await expect(page.getByRole('tab', { name: 'Attempts' })).toBeVisible();
  await expect(page.getByRole('button', { name: /Kill|Pause|Approve|Reject|Clear|Mark/ })).toHaveCount(0);
  await page.getByRole('link', { name: 'payroll' }).click();
  await expect(page.getByText('Latest run')).toBeVisible();
  await expect(page.getByRole('button', { name: 'Run…' })).toHaveCount(0);

  await logInAs(page, operator);
  await page.goto(`/ui/runs/${id}`);
  await expect(page.getByRole('button', { name: 'Kill' })).toBeVisible();
  await act(page, 'Approve', { 'Are waiting': ['pay'] });
  await expect(node(page, 'pay, Succeeded')).toBeVisible();
});

test('one job is killed and an approval rejected, while the rest of the run goes on', async ({ page, sluice }) => {
  const nodes = [
    job('stuck', newGate().wait),
    { name: 'sign-off', type: 'wait', config: { approval: 'Pay them?' } },
    job('pay', 'true', ['sign-off']),
  ];
  const project = await sluice.deploy(flowFiles({ payroll: flowOf(nodes) }));
  const id = await sluice.submit({ project, flow: 'payroll', failureAction: 'FINISH_POSSIBLE' });
  await page.goto(`/ui/runs/${id}`);

  await node(page, 'stuck, Running').click();
  await act(page, 'Kill job', {});
  await expect(node(page, 'stuck, Killed')).toBeVisible();

  await act(page, 'Reject', { 'Are waiting': ['pay'] });
  await expect(node(page, 'sign-off, Failed')).toBeVisible();
  await expect(node(page, 'pay, Cancelled')).toBeVisible();
  await sluice.until(id, 'FAILED');
});

test("the run dialog's failure, concurrency and notification options reach the run, and its rerun", async ({
  page,
  sluice,
}) => {
  const project = await sluice.deploy(flowFiles({ daily: flowOf([job('load', 'true')]) }));
  await page.goto(`/ui/projects/${project}/flow?flow=daily`);
  await press(page, 'Run…');
  await press(page, 'Failure and concurrency');
  await page.getByLabel('When a job fails').selectOption('Kill the run at once');
  await page.getByLabel('If an earlier run has not ended').selectOption('Run alongside it');
  await page.getByLabel('Most runs at once').fill('3');
  await press(page, 'Notifications');
  await expectAccessible(page);
  // Not confirmed with Enter, as people often leave it.
  await page.getByRole('combobox', { name: 'When the run fails' }).fill('ops@example.org');
  await finish(page, 'Run now');

  await page.waitForURL(/\/runs\/\d+$/);
  const { options } = await sluice.run(Number(page.url().split('/').pop()));
  expect(options).toMatchObject({
    failureAction: 'CANCEL_IMMEDIATELY',
    overlap: 'ALLOW',
    maxActiveRuns: 3,
    notifications: { alerts: { FAILURE: ['mailto:ops@example.org'] } },
  });

  await press(page, 'Run again…');
  await press(page, 'Failure and concurrency');
  await expect(page.getByLabel('When a job fails')).toHaveValue('CANCEL_IMMEDIATELY');
  await press(page, 'Notifications');
  await expect(dialog(page).getByText('ops@example.org')).toBeVisible();
});

test('times follow the zone switch', async ({ page, sluice }) => {
  const project = await sluice.deploy(flowFiles({ daily: flowOf([job('load', 'true')]) }));
  const id = await sluice.submit({ project, flow: 'daily' });
  await sluice.until(id, 'SUCCEEDED');
  const inShanghai = new Date(Date.parse((await sluice.run(id)).startedAt ?? '') + 8 * 3_600_000);

  await page.goto(`/ui/runs/${id}`);
  await page.getByRole('button', { name: 'admin Berlin' }).click();
  await page.getByRole('combobox', { name: 'Time zone' }).fill('shangh');
  await page.getByRole('option', { name: 'Asia/Shanghai' }).click();

  await expect(page.getByText(inShanghai.toISOString().slice(0, 19).replace('T', ' '))).toBeVisible();
});
