import { flowOf, job } from '../harness/jobs';
import { bodyOf, flowFiles, type Sluice } from '../harness/Sluice';

const log = String.raw`log() { printf '%s \033[%sm%-5s\033[0m %s\n' "$(date +%T)" "$1" "$2" "$3"; }`;

/** A job that chatters and takes about so many tenths of a second. */
function step(name: string, tenths: number, dependsOn: string[] = [], then = '', more: object = {}) {
  const script = `${log}
    log 32 INFO "${name} for $\{run.date}, region $\{region}"
    for part in $(seq -w 1 24); do log 32 INFO "part-$part.parquet: $((RANDOM * 7)) rows"; done
    sleep 0.$((RANDOM % 2))$((RANDOM % 9)); sleep ${tenths / 10}
    ${then}`;
  return job(name, script, dependsOn, more);
}

const mayFail = `if [ "$\{trouble}" = duplicates ]; then
  log 33 WARN "order 88213 appears twice in the batch"
  log 31 ERROR 'duplicate key value violates unique constraint "fact_orders_pkey"'
  echo '  Detail: Key (order_id)=(88213) already exists.'
  exit 1
fi`;

const params = {
  region: { default: 'eu', choices: ['eu', 'us', 'apac'], description: 'Whose orders to load' },
  trouble: { default: 'none', choices: ['none', 'duplicates', 'slow'] },
  batchSize: { type: 'integer', default: 5000, min: 1 },
};

const dailyOrders = flowOf(
  [
    step('extract-orders', 2),
    step('extract-customers', 1),
    {
      name: 'transform',
      type: 'flow',
      dependsOn: ['extract-orders', 'extract-customers'],
      nodes: [step('deduplicate', 1), step('convert-currency', 3)],
    },
    step('load-facts', 2, ['transform'], mayFail, { owner: 'data-platform' }),
    step('load-dimensions', 1, ['transform'], `[ "$\{trouble}" != slow ] || sleep 600`),
    step('publish-report', 1, ['load-facts', 'load-dimensions']),
  ],
  { params, overlap: 'allow' },
);

const payroll = flowOf(
  [
    { name: 'orders-loaded', type: 'wait', config: { flow: 'warehouse/daily-orders', match: 'date' } },
    step('compute-salaries', 1),
    { name: 'sign-off', type: 'wait', dependsOn: ['compute-salaries'], config: { approval: 'Pay 412 salaries?' } },
    step('send-payments', 1, ['sign-off']),
  ],
  { params },
);

export const project = 'warehouse';
export const flow = 'daily-orders';

/** Makes sure that the server has a project with two weeks of runs, and gives the latest that failed. */
export async function warehouse(sluice: Sluice) {
  const { items } = await bodyOf(sluice.http.GET('/api/v1/projects'));
  if (items.some(({ name }) => name === project)) {
    sluice.projects.push(project);
  } else {
    await sluice.deploy(flowFiles({ [flow]: dailyOrders, payroll }), project, 'Nightly loads of the sales warehouse');
    const runs = [];
    for (let daysAgo = 14; daysAgo > 0; daysAgo--) {
      const date = new Date(Date.now() - daysAgo * 86_400_000).toISOString().slice(0, 10);
      const fails = daysAgo === 1 || daysAgo === 9;
      const parameters = { trouble: fails ? 'duplicates' : 'none' };
      const disabled = daysAgo === 5 ? ['extract-customers'] : [];
      runs.push(
        sluice.until(
          await sluice.submit({ project, flow, date, parameters, disabled }),
          fails ? 'FAILED' : 'SUCCEEDED',
        ),
      );
    }
    await Promise.all(runs);
  }
  const failed = await bodyOf(sluice.http.GET('/api/v1/runs', { params: { query: { project, status: ['FAILED'] } } }));
  return { failed: failed.items[0]?.id ?? 0 };
}
