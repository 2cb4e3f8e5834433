import { shoot } from '../harness/shoot';
import { expect, test } from '../harness/test';

test.use({ loggedIn: false });

test('login', async ({ page }) => {
  await page.goto('/ui/');
  await expect(page.getByLabel('Username')).toBeVisible();
  await shoot(page, 'login');
});
