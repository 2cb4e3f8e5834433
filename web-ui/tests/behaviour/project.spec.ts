import type { Page } from '@playwright/test';
import { chooseFile, finish, openTab, press, rowOf } from '../harness/controls';
import { bodyOf, flowFiles, serverUrl, unique, zipOf } from '../harness/Sluice';
import { expect, expectAccessible, logInAs, test } from '../harness/test';

const daily = (parent: string, word: string) =>
  flowFiles({
    daily: `nodes:
  - name: extract
    type: noop
    owner: data-platform
  - name: load
    type: command
    dependsOn: [${parent}]
    config: {command: echo ${word}}
`,
  });

async function dropOnPage(page: Page, zip: Buffer) {
  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], 'dropped.zip'));
      return transfer;
    },
    [...zip],
  );
  await page.locator('body').dispatchEvent('dragenter', { dataTransfer });
  await page.getByText(/^Upload to/).dispatchEvent('drop', { dataTransfer });
}

test('a project is made, refuses a broken zip, takes good ones, is rolled back and deleted', async ({
  page,
  sluice,
}) => {
  const project = unique('sales');
  const dialog = page.getByRole('dialog');
  await page.goto('/ui/projects');
  await press(page, 'New project');
  await dialog.getByLabel('Name').fill(project);
  await dialog.getByLabel('Description').fill('<b>Orders</b>');
  await finish(page, 'Create');
  await expect(page.getByText('Nothing has been uploaded yet')).toBeVisible();

  await press(page, 'Upload');
  await chooseFile(page, 'sales.zip', zipOf(daily('extrct', 'one')));
  await press(dialog, 'Upload');
  await expect(dialog.getByRole('alert')).toContainText('Nothing was changed');
  await expect(dialog.getByRole('listitem')).toContainText(/daily\.flow:7.*'extrct'.*Fix:.*'extract'/);
  await expect(dialog.getByRole('group', { name: 'daily.flow:7' })).toContainText('dependsOn: [extrct]');
  await expectAccessible(page);
  await chooseFile(page, 'sales.zip', zipOf(daily('extract', 'one')));
  await finish(page, 'Upload');
  await expect(rowOf(page, 'Flows', 'daily')).toContainText('Has not run');

  await dropOnPage(page, zipOf(daily('extract', 'two')));
  await finish(page, 'Upload');
  await openTab(page, 'Versions');
  await expect(page.getByRole('group', { name: 'daily.flow' })).toContainText(/- .*echo one.*\+ .*echo two/);
  await expectAccessible(page);
  await press(page, 'Roll back to version 1');
  await expect(dialog.getByRole('group', { name: 'daily.flow' })).toContainText(/- .*echo two.*\+ .*echo one/);
  await finish(page, 'Roll back');
  await expect(rowOf(page, 'Versions', 'Current')).toContainText(/Version 3.*A copy of version 1/);

  await openTab(page, 'Files');
  await page.getByRole('link', { name: 'daily.flow' }).click();
  await expect(page.getByRole('group', { name: 'daily.flow' })).toContainText('echo one');
  await expectAccessible(page);

  await page.getByRole('link', { name: 'Projects' }).last().click();
  await page.getByRole('searchbox').fill(project.toUpperCase());
  await expect(page.getByRole('row')).toHaveText([/Name/, /<b>Orders<\/b>/]);
  await expectAccessible(page);
  await page.getByRole('link', { name: project }).click();

  await openTab(page, 'Settings');
  await expect(page.getByRole('combobox', { name: 'When the run fails' })).toBeVisible();
  await expectAccessible(page);
  await press(page, 'Delete the project');
  await dialog.getByRole('textbox').fill(project);
  await finish(page, 'Delete');
  await expect(page).toHaveURL('/ui/projects');
  expect((await bodyOf(sluice.http.GET('/api/v1/projects', { params: { query: { text: project } } }))).items).toEqual(
    [],
  );
});

test('a user who is granted Read sees the project and is offered no change', async ({ page, sluice }) => {
  const project = await sluice.deploy(daily('extract', 'one'));
  await sluice.upload(project, daily('extract', 'two'));
  await sluice.http.PUT('/api/v1/projects/{project}/secrets/{name}', {
    params: { path: { project, name: 'TOKEN' } },
    body: { value: 'hidden' },
  });
  const reader = await sluice.newUser(unique('reader'));
  await page.goto(`/ui/projects/${project}?tab=permissions`);
  await press(page, 'Grant permissions');
  await page.getByRole('combobox', { name: 'Name' }).fill(reader.username);
  await page.keyboard.press('Tab');
  await finish(page, 'Save');
  await expect(rowOf(page, 'Users and groups', reader.username)).toContainText('Read');
  await expectAccessible(page);

  await logInAs(page, reader);
  await page.goto('/ui/projects?tab=owners&owner=PLATFORM');
  const buttons = page.getByRole('main').getByRole('button');
  await expect(rowOf(page, 'Jobs by owner', 'extract')).toContainText(project);
  await expect(buttons).toHaveCount(0);
  await page.getByRole('link', { name: project }).click();
  await expect(rowOf(page, 'Flows', 'daily')).toContainText('Has not run');
  await expect(buttons).toHaveCount(0);
  await expect(page.getByRole('tab', { name: 'Settings' })).toHaveCount(0);
  await expectAccessible(page);
  for (const [tab, text] of [
    ['Variables and secrets', 'TOKEN'],
    ['Connections', 'It has no connection'],
    ['Permissions', reader.username],
    ['Audit', 'as version 2'],
  ] as const) {
    await openTab(page, tab);
    await expect(page.getByRole('tabpanel')).toContainText(text);
    await expect(buttons).toHaveCount(0);
  }
  await openTab(page, 'Versions');
  await expect(page.getByRole('button', { name: 'Download version 1' })).toBeVisible();
  await expect(page.getByRole('button', { name: /Roll back/ })).toHaveCount(0);
});

test('a secret reaches jobs whole, outlasts an edit, and is never shown again', async ({ page, sluice }) => {
  const secret = 'first-line\nsecond-line';
  const script = `test "$KEY" = $'first-line\\nsecond-line'`;
  const nodes = [{ name: 'check', type: 'shell', config: { script, 'env.KEY': '${secret.KEY}' } }];
  const project = await sluice.deploy(flowFiles({ check: JSON.stringify({ nodes }) }));
  const dialog = page.getByRole('dialog');
  const replies: Promise<string>[] = [];
  page.on('response', (reply) => /secrets|connections/.test(reply.url()) && replies.push(reply.text().catch(() => '')));

  await page.goto(`/ui/projects/${project}?tab=values`);
  await press(page, 'New secret');
  await dialog.getByLabel('Name').fill('KEY');
  await dialog.getByLabel('Value').fill(secret);
  await finish(page, 'Save');
  await press(page, 'Edit KEY');
  await expect(dialog.getByLabel('Value')).toBeEmpty();
  await dialog.getByLabel('Description').fill('Signs the export');
  await finish(page, 'Save');
  await expect(rowOf(page, 'Secrets', 'KEY')).toContainText(/Signs the export.*Hidden/);
  await expectAccessible(page);
  await press(page, 'New secret');
  await dialog.getByLabel('Name').fill('KEY');
  await expect(dialog.getByRole('button', { name: 'Save' })).toBeDisabled();
  await finish(page, 'Cancel');

  await openTab(page, 'Connections');
  await press(page, 'New connection');
  await dialog.getByLabel('Name').fill('self');
  await dialog.getByRole('combobox', { name: 'Kind' }).fill('http');
  await dialog.getByLabel('url').fill(`${serverUrl()}/api/v1/me`);
  await dialog.getByLabel('token').fill('second-line');
  await expectAccessible(page);
  await finish(page, 'Save');
  await press(page, 'Test self');
  await expect(dialog).toContainText(/self does not work.*401/);

  await sluice.until(await sluice.submit({ project, flow: 'check' }), 'SUCCEEDED');
  expect([await page.content(), ...(await Promise.all(replies))].join()).not.toContain('second-line');
});
