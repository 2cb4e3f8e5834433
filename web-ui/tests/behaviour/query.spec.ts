import { press } from '../harness/controls';
import { spareDatabase } from '../harness/database';
import { expect, expectAccessible, test } from '../harness/test';

test("a query shows its rows as text, and a wrong one the database's words", async ({ page, sluice }) => {
  const project = await sluice.deploy({ 'rest.job': 'type=noop' });
  await sluice.http.PUT('/api/v1/projects/{project}/connections/{name}', {
    params: { path: { project, name: 'dwh' } },
    body: spareDatabase(),
  });
  await page.goto(`/ui/projects/${project}?tab=connections`);
  await press(page, 'Query dwh');
  await page.getByLabel('SQL').fill("select '<i>a</i>' as n, null as n");
  await page.keyboard.press('Control+Enter');
  await expect(page.getByRole('cell')).toHaveText(['<i>a</i>', 'null']);
  await expectAccessible(page);

  await page.getByLabel('SQL').fill('select * from nowhere');
  await press(page, 'Run');
  await expect(page.getByRole('alert')).toContainText('"nowhere" does not exist');
  await expect(page.getByRole('cell')).toHaveCount(0);
});
