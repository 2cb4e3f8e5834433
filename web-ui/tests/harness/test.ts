import { AxeBuilder } from '@axe-core/playwright';
import { test as base, expect, type Page } from '@playwright/test';
import { admin, serverUrl, Sluice } from './Sluice';

export { expect };

/** Logs the page's browser in, without the form. */
export async function logInAs(page: Page, credentials: { username: string; password: string }) {
  await expect(await page.request.post('/api/v1/login?cookie=true', { data: credentials })).toBeOK();
}

/** Fails on whatever axe finds serious or critical in the page as it is now, in either theme. */
export async function expectAccessible(page: Page) {
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator('html')).toHaveAttribute('data-mantine-color-scheme', colorScheme);
    // Some colours fade from one theme's to the other's, and on the way they are neither's.
    await page.waitForFunction(() =>
      document.getAnimations().every((it) => !(it instanceof CSSTransition) || it.playState !== 'running'),
    );
    const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ['violations'] });
    const { violations } = await (colorScheme === 'dark' ? axe.withRules('color-contrast') : axe).analyze();
    const serious = violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}\n${node.failureSummary ?? ''}`));
    expect(serious, `in the ${colorScheme} theme`).toEqual([]);
  }
}

interface Fixtures {
  /** Whether `page` starts logged in as the admin. */
  loggedIn: boolean;
  sluice: Sluice;
}

/** Any test fails if a page throws, breaks its content policy, or asks anything of another server. */
export const test = base.extend<Fixtures>({
  loggedIn: [true, { option: true }],
  baseURL: async ({}, use) => use(serverUrl()),
  sluice: async ({}, use) => {
    const sluice = await Sluice.connect();
    await use(sluice);
    await sluice.killRuns();
  },
  page: async ({ page, context, loggedIn }, use) => {
    const faults: string[] = [];
    context.on('weberror', (error) => faults.push(error.error().stack ?? error.error().message));
    context.on('console', (message) => {
      if (message.type() === 'error' && !message.text().startsWith('Failed to load resource')) {
        faults.push(message.text());
      }
    });
    context.on('request', (request) => {
      if (new URL(request.url()).origin !== serverUrl()) {
        faults.push(`Asked for ${request.url()}`);
      }
    });
    if (loggedIn) {
      await logInAs(page, admin());
    }
    await use(page);
    expect(faults).toEqual([]);
  },
});
