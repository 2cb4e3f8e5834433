import type { Locator, Page } from '@playwright/test';

export const press = (within: Page | Locator, name: string) =>
  within.getByRole('button', { name, exact: true }).click();

export async function openTab(page: Page, name: string) {
  await page.getByRole('tab', { name, exact: true }).click();
  await page.getByRole('tab', { name, exact: true, selected: true }).waitFor();
}

export const rowOf = (page: Page, table: string, text: string) =>
  page.getByRole('table', { name: table, exact: true }).getByRole('row').filter({ hasText: text });

/** Presses a dialog's main button, and waits for it to close. */
export async function finish(page: Page, action: string) {
  await press(page.getByRole('dialog'), action);
  await page.getByRole('dialog').waitFor({ state: 'hidden' });
}

export const chooseFile = (page: Page, name: string, buffer: Buffer) =>
  page.getByRole('dialog').locator('input[type=file]').setInputFiles({ name, buffer, mimeType: '' });
