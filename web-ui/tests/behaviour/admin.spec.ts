import { readFile } from 'node:fs/promises';
import { chooseFile, finish, press, rowOf } from '../harness/controls';
import { flowOf, job, newGate } from '../harness/jobs';
import { flowFiles, unique } from '../harness/Sluice';
import { expect, expectAccessible, logInAs, test } from '../harness/test';

test('an admin imports and disables users, and finds that in the audit trail', async ({ page }) => {
  const [name, group, role] = [unique('etl'), unique('loaders'), unique('viewer')];
  const dialog = page.getByRole('dialog');
  const xml = `<azkaban-users>
    <user username="${name}" password="short" groups="${group}"/>
    <group name="${group}" roles="${role}"/> <role name="${role}" permissions="READ"/>
  </azkaban-users>`;
  const logIn = () =>
    fetch(new URL('/api/v1/login', page.url()), {
      method: 'POST',
      headers: { 'Content-Type': 'application/json' },
      body: JSON.stringify({ username: name, password: 'short' }),
    });
  await page.goto(`/ui/users?q=${group}`);
  await press(page, 'Import');
  await chooseFile(page, 'azkaban-users.xml', Buffer.from(xml));
  await press(dialog, 'Import');
  await expect(page.getByRole('dialog', { name: 'The file was imported' })).toContainText(
    new RegExp(`${role}.*password of '${name}'`),
  );
  await page.keyboard.press('Escape');
  expect((await logIn()).status).toBe(200);

  await press(page, `Edit ${name}`);
  await dialog.getByLabel('Disabled').check();
  await expectAccessible(page);
  await finish(page, 'Save');
  await expect(rowOf(page, 'Users', name)).toContainText('Disabled');
  expect((await logIn()).status).toBe(401);

  await page.goto('/ui/groups');
  await press(page, `Edit ${role}`);
  await dialog.getByLabel('Execute').check();
  await finish(page, 'Save');
  await expect(rowOf(page, 'Roles', role)).toContainText('ReadExecute');
  await expect(rowOf(page, 'Groups', group)).toContainText(name);
  await expectAccessible(page);

  await page.goto(`/ui/audit?text=${name}`);
  await page.getByLabel('Outcome').selectOption('Refused');
  await expect(page.getByRole('row')).toHaveText([/Action/, /loginRefused/]);
  await expectAccessible(page);
  await press(page, 'Export');
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('menuitem', { name: 'CSV' }).click(),
  ]);
  expect((await readFile(await download.path(), 'utf8')).trim().split('\n')).toEqual([
    expect.stringContaining('outcome'),
    expect.stringMatching(`${name}.*REFUSED`),
  ]);
});

test('a user makes a token, revokes it, and changes their password', async ({ page, sluice }) => {
  const user = await sluice.newUser(unique('analyst'));
  await logInAs(page, user);
  await page.goto('/ui/tokens');
  await press(page, 'Admin');
  await expect(page.getByRole('menuitem')).toHaveText(['API tokens']);
  await page.keyboard.press('Escape');

  await press(page, 'New token');
  await page.getByRole('dialog').getByLabel('Name').fill('deploy');
  await page.keyboard.press('Enter');
  const token = await page.getByRole('textbox', { name: 'Token' }).inputValue();
  const use = () => page.request.get('/api/v1/me', { headers: { Authorization: `Bearer ${token}` } });
  expect(await (await use()).json()).toMatchObject({ name: user.username, scope: { permissions: ['READ'] } });
  await expectAccessible(page);
  await page.keyboard.press('Escape');
  await press(page, 'Delete deploy');
  await finish(page, 'Delete');
  expect((await use()).status()).toBe(401);

  await page.getByRole('button', { name: user.username }).click();
  await page.getByRole('link', { name: 'Your account' }).click();
  await page.getByLabel('Current password').fill(user.password);
  await page.getByLabel('New password').fill('another password');
  await page.getByLabel('The new one again').fill('another password');
  await expectAccessible(page);
  await press(page, 'Change the password');
  await expect(page.getByRole('button', { name: 'Log in' })).toBeVisible();
  await logInAs(page, { ...user, password: 'another password' });
});

test('a pool lets its waiting job start, and an executor drains once that has ended', async ({ page, sluice }) => {
  const pool = unique('warehouse');
  const gate = newGate();
  const dialog = page.getByRole('dialog');
  const project = await sluice.deploy(flowFiles({ nightly: flowOf([job('load', gate.wait, [], { pool })]) }));
  const run = await sluice.submit({ project, flow: 'nightly' });
  await page.goto('/ui/pools');
  await press(page, 'New pool');
  await dialog.getByLabel('Name').fill(pool);
  await dialog.getByLabel('Slots').fill('2');
  await finish(page, 'Save');
  await expect(rowOf(page, 'Pools', pool)).toContainText(`1 of 2 slotsload ${project}`);
  await expect(rowOf(page, 'Queues', 'default')).toContainText(`#${run}`);
  await expectAccessible(page);

  await page.goto('/ui/executors');
  const executor = page.getByRole('region', { name: 'Executor 1' });
  await press(executor, 'Drain');
  await expect(dialog).toContainText('No other executor serves default');
  try {
    await finish(page, 'Drain');
    await expect(executor).toContainText(new RegExp(`Draining.*#${run}`));
    await expectAccessible(page);
    gate.open();
    await expect(executor).toContainText('It can be stopped');
    await press(executor, 'Take work again');
    await expect(executor).not.toContainText('Drained');
  } finally {
    // Every later test needs it.
    await sluice.http.DELETE('/api/v1/executors/{id}/drain', { params: { path: { id: 1 } } });
  }
});

test("a channel's test says why it fails", async ({ page }) => {
  const name = unique('on-call');
  const dialog = page.getByRole('dialog');
  await page.goto('/ui/alerts');
  await press(page, 'New channel');
  await dialog.getByLabel('Name').fill(name);
  await dialog.getByRole('combobox', { name: 'Addresses' }).fill('ops@example.org');
  await finish(page, 'Save');
  await press(page, `Send a test to ${name}`);
  await expect(dialog).toContainText(/ops@example.org.*sluice.mail.host/);
  await expectAccessible(page);
});
