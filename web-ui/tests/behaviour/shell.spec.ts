import { admin, flowFiles } from '../harness/Sluice';
import { expect, expectAccessible, test } from '../harness/test';

const oneJob = flowFiles({ daily: 'nodes: [{name: load, type: noop}]' });

test.describe('a visitor', () => {
  test.use({ loggedIn: false });

  test('logs in on the way to a page, stays logged in over a reload, and logs out', async ({ page }) => {
    await page.goto('/ui/nowhere');
    await page.getByLabel('Username').fill('admin');
    await page.getByLabel('Password', { exact: true }).fill('not the password');
    await page.keyboard.press('Enter');
    await expect(page.getByRole('alert')).toContainText('password');
    await expectAccessible(page);

    await page.getByLabel('Password', { exact: true }).fill(admin().password);
    await page.keyboard.press('Enter');
    await expect(page.getByText('There is no such page')).toBeVisible();
    await page.reload();
    await page.getByRole('button', { name: /^admin/ }).click();
    await expectAccessible(page);

    await page.getByRole('button', { name: 'Log out' }).click();
    await expect(page.getByLabel('Username')).toBeVisible();
    await page.reload();
    await expect(page.getByLabel('Username')).toBeVisible();
  });

  test('whom the provider refused is told so, and can try again for the same page', async ({ page }) => {
    // The shared server has no provider. The gateway's own tests cover the exchange with one.
    const json = { password: true, sso: { label: 'Staff', url: '/api/v1/login/sso' } };
    await page.route('/api/v1/login/methods', (route) => route.fulfill({ json }));
    await page.goto('/ui/runs/7?job=load&loginError=refused');
    await expect(page.getByRole('alert')).toContainText('The provider did not let you in.');
    await expectAccessible(page);

    await expect(page.getByRole('link', { name: 'Log in with Staff' })).toHaveAttribute(
      'href',
      `/api/v1/login/sso?next=${encodeURIComponent('/ui/runs/7?job=load')}`,
    );
  });
});

test("Azkaban's links land on the right page", async ({ page }) => {
  for (const [link, target] of [
    ['/', '/ui/'],
    ['/index', '/ui/projects'],
    ['/manager?project=sales', '/ui/projects/sales'],
    ['/manager?project=sales&flow=a%26b', '/ui/projects/sales/flow?flow=a%26b'],
    ['/executor', '/ui/executing'],
    ['/executor?execid=987654&job=sub:load', '/ui/runs/987654?job=sub%3Aload'],
    ['/schedule', '/ui/scheduling'],
    ['/history', '/ui/history'],
  ] as const) {
    await page.goto(link);
    await expect(page).toHaveURL(target);
  }
});

test('the keyboard alone jumps to a flow', async ({ page, sluice }) => {
  const project = await sluice.deploy(oneJob);
  await page.goto('/ui/nowhere');
  await expect(page.getByText('There is no such page')).toBeVisible();

  await page.keyboard.press('/');
  await page.getByRole('textbox', { name: 'Jump to' }).fill(`${project}/dai`);
  await expect(page.getByRole('button', { name: `${project} / daily` })).toBeVisible();
  await expectAccessible(page);
  await page.keyboard.press('Enter');

  await expect(page).toHaveURL(`/ui/projects/${project}/flow?flow=daily`);
});

test("on a phone, tabs stay in one row and the address's tab is in sight", async ({ page, sluice }) => {
  const project = await sluice.deploy(oneJob);
  await page.setViewportSize({ width: 390, height: 800 });
  await page.goto(`/ui/projects/${project}?tab=settings`);

  await expect(page.getByRole('tab', { name: 'Settings' })).toBeInViewport({ ratio: 0.9 });
  await expect(page.getByRole('tab', { name: 'Flows' })).not.toBeInViewport();
});

test('the language and the theme are remembered', async ({ page }) => {
  await page.goto('/ui/nowhere');
  await page.getByRole('button', { name: /^admin/ }).click();
  await page.getByText('Dark', { exact: true }).click();
  await page.getByText('简体中文').click();
  await page.reload();

  await expect(page.getByText('页面不存在')).toBeVisible();
  await expect(page.locator('html')).toHaveAttribute('lang', 'zh-CN');
  await expect(page.locator('html')).toHaveAttribute('data-mantine-color-scheme', 'dark');
});
