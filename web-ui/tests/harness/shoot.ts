import { expect, type Page } from '@playwright/test';

const sizes = { laptop: { width: 1366, height: 800 }, phone: { width: 390, height: 800 } };

/** Saves the page as it is now in both themes and at both widths, as target/screenshots/NAME-WIDTH-THEME.png. */
export async function shoot(page: Page, name: string) {
  await expect(page.locator('[aria-busy=true]')).toHaveCount(0);
  for (const [size, viewport] of Object.entries(sizes)) {
    await page.setViewportSize(viewport);
    for (const colorScheme of ['light', 'dark'] as const) {
      await page.emulateMedia({ colorScheme });
      await expect(page.locator('html')).toHaveAttribute('data-mantine-color-scheme', colorScheme);
      await page.screenshot({ path: `target/screenshots/${name}-${size}-${colorScheme}.png`, animations: 'disabled' });
    }
    const width = await page.evaluate(() => document.documentElement.scrollWidth);
    expect.soft(width, `${name} must not scroll sideways on a ${size}`).toBeLessThanOrEqual(viewport.width);
  }
  await page.setViewportSize(sizes.laptop);
  await page.emulateMedia({ colorScheme: 'light' });
}
