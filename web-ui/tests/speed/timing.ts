import type { Page } from '@playwright/test';

// The tests here measure and print. They assert no times, which depend on the machine.

const rounds = 5;

export function report(what: string, millis: number[]) {
  const sorted = millis.map(Math.round).sort((a, b) => a - b);
  console.log(`${what}: median ${sorted[sorted.length >> 1] ?? 0} ms, slowest ${sorted.at(-1) ?? 0} ms`);
}

/** The page's clock at the first frame after the one that showed the element. */
export function whenShown(page: Page, selector: string) {
  return page.evaluate(async (wanted) => {
    const frame = () => new Promise(requestAnimationFrame);
    const deadline = performance.now() + 30_000;
    while (!document.querySelector(wanted)) {
      if (performance.now() > deadline) {
        throw new Error(`The page does not show ${wanted}.`);
      }
      await frame();
    }
    await frame();
    return { sinceNavigation: performance.now(), time: Date.now() };
  }, selector);
}

export async function timeOpening(page: Page, what: string, address: string, selector: string) {
  const millis = [];
  for (let round = 0; round < rounds; round++) {
    await page.goto('about:blank');
    await page.goto(address, { waitUntil: 'commit' });
    millis.push((await whenShown(page, selector)).sinceNavigation);
  }
  report(what, millis);
}
