import { flowOf, job, newGate } from '../harness/jobs';
import { flowFiles } from '../harness/Sluice';
import { expect, test } from '../harness/test';
import { report, timeOpening, whenShown } from './timing';

/** Layers of 50 jobs, each of which needs two of the layer before. */
function layered(count: number) {
  return Array.from({ length: count }, (_, i) => {
    const parents = i < 50 ? [] : [7 * i, 13 * i + 5].map((n) => `job-${i - 50 - (i % 50) + (n % 50)}`);
    return { name: `job-${i}`, type: 'noop', dependsOn: [...new Set(parents)] };
  });
}

for (const jobs of [20, 2000]) {
  test(`a graph of ${jobs} jobs`, async ({ page, sluice }) => {
    const project = await sluice.deploy(flowFiles({ graph: flowOf(layered(jobs)) }));
    const id = await sluice.submit({ project, flow: 'graph' });
    await sluice.until(id, 'SUCCEEDED');

    await timeOpening(page, `A flow of ${jobs} jobs`, `/ui/projects/${project}/flow?flow=graph`, '[title=job-0]');
    await timeOpening(page, `A run of ${jobs} jobs`, `/ui/runs/${id}`, '[title=job-0]');
    const last = `job-${jobs - 1}`;
    await page.getByRole('combobox', { name: 'Find a job' }).fill(last);
    await page.getByRole('option', { name: last }).click();
    await expect(page.getByRole('button', { name: `${last}, Succeeded` })).toBeInViewport();
  });
}

for (const runs of [10, 100]) {
  const grid = `grid of ${runs} runs by ${2 * runs} jobs`;
  test(`a ${grid}`, async ({ page, sluice }) => {
    const project = await sluice.deploy(flowFiles({ wide: flowOf(layered(2 * runs)) }));
    for (let day = 0; day < runs; day++) {
      const date = new Date(Date.UTC(2026, 0, 1 + day)).toISOString();
      await sluice.until(await sluice.submit({ project, flow: 'wide', date }), 'SUCCEEDED');
    }

    await timeOpening(page, `A ${grid}`, `/ui/projects/${project}/flow?flow=wide&tab=grid`, '[role=gridcell][href]');
    await expect(
      page
        .getByRole('row', { name: /^job-0 / })
        .getByRole('gridcell')
        .last(),
    ).toBeInViewport();
  });
}

test('a change of status', async ({ page, sluice }) => {
  const gates = Array.from({ length: 20 }, newGate);
  const nodes = gates.map((gate, i) => job(`job-${i}`, gate.wait, i ? [`job-${i - 1}`] : []));
  const project = await sluice.deploy(flowFiles({ chain: flowOf(nodes) }));
  const id = await sluice.submit({ project, flow: 'chain' });
  await page.goto(`/ui/runs/${id}`);

  const shown: number[] = [];
  for (const [i, gate] of gates.entries()) {
    await whenShown(page, `[aria-label="job-${i}, Running"]`);
    const succeeded = whenShown(page, `[aria-label="job-${i}, Succeeded"]`);
    gate.open();
    shown.push((await succeeded).time);
  }

  const ends = (await sluice.nodes(id)).map((node) => Date.parse(node.endedAt ?? ''));
  report(
    "From a job's end to the screen",
    shown.map((time, i) => time - (ends[i] ?? NaN)),
  );
});

test('a line of a live log', async ({ page, sluice }) => {
  const gate = newGate();
  const script = `echo ready; ${gate.wait}; for i in $(seq 60); do date +stamp=%s%3N; sleep 0.17; done; echo the end`;
  const project = await sluice.deploy(flowFiles({ steady: flowOf([job('talk', script)]) }));
  await page.goto(`/ui/runs/${await sluice.submit({ project, flow: 'steady' })}?job=talk`);
  await expect(page.getByRole('log')).toContainText('ready');
  gate.open();
  const delays = await page.getByRole('log').evaluate(async (log) => {
    const late = new Map<string, number>();
    while (!log.textContent.includes('the end')) {
      await new Promise(requestAnimationFrame);
      for (const [, stamp = ''] of log.textContent.matchAll(/stamp=(\d{13})/g)) {
        late.set(stamp, late.get(stamp) ?? Date.now() - Number(stamp));
      }
    }
    return [...late.values()];
  });
  report('From the job printing it until the page shows it', delays);
});

test('a log of 1 GiB', async ({ page, sluice }) => {
  test.setTimeout(600_000);
  const script = 'yes "a line of the log, with some words to fill it up" | head -c 1000M || true; echo; echo the end';
  const project = await sluice.deploy(flowFiles({ loud: flowOf([job('talk', script)]) }));
  const id = await sluice.submit({ project, flow: 'loud' });
  await page.goto(`/ui/runs/${id}?job=talk`);
  await expect(page.getByRole('log').getByText('the end')).toBeInViewport({ timeout: 500_000 });

  await timeOpening(page, 'Opening it at its end', `/ui/runs/${id}?job=talk`, '[role=log] [data-index]');
  await timeOpening(
    page,
    'Opening it in the middle',
    `/ui/runs/${id}?job=talk&at=${2 ** 29}`,
    '[role=log] [aria-current]',
  );
  const frames = await page.getByRole('log').evaluate(async (log) => {
    const times = [];
    for (let frame = 0; frame < 600; frame++) {
      log.scrollBy(0, -200);
      times.push(await new Promise<number>(requestAnimationFrame));
    }
    return times;
  });
  report(
    'A frame while scrolling back',
    frames.slice(1).map((time, i) => time - (frames[i] ?? NaN)),
  );
});
