import { chooseFile, finish, openTab, press } from '../harness/controls';
import { spareDatabase } from '../harness/database';
import { flowOf, job, newGate } from '../harness/jobs';
import { shoot } from '../harness/shoot';
import { flowFiles, type Sluice, zipOf } from '../harness/Sluice';
import { expect, test } from '../harness/test';

const project = 'billing';

const invoices = (parent: string, retries: number) => `nodes:
  - name: collect-usage
    type: command
    owner: billing-team
    config:
      command: echo collecting for \${var.region}

  - name: render-invoices
    type: command
    owner: billing-team
    dependsOn: [${parent}]
    config:
      command: echo rendering
      retries: ${retries}
`;

const files = (parent: string, retries: number) => ({
  ...flowFiles({
    'monthly-invoices': invoices(parent, retries),
    reminders: flowOf([job('send', 'echo the mail server is away; exit 1')]),
    'year-end': flowOf([job('close-books', 'true', [], { pool: 'ledger' })]),
  }),
  'sql/open-invoices.sql': 'select * from invoice where paid_at is null;\n',
});

async function billing(sluice: Sluice) {
  const { http } = sluice;
  const named = (name: string) => ({ params: { path: { project, name } } });
  await sluice.deploy(files('collect-usage', 0), project, 'Invoices, reminders and the year-end close');
  await sluice.upload(project, {
    ...files('collect-usage', 3),
    'sql/credit-notes.sql': 'select * from credit_note;\n',
  });
  await sluice.deploy({ 'report.job': 'type=noop' }, 'finance-reports', 'Weekly figures for the controllers');
  await http.PUT('/api/v1/projects/{project}/variables/{name}', {
    ...named('region'),
    body: { value: 'eu-central', description: 'Whose customers are billed', sharedWith: ['finance-reports'] },
  });
  await http.PUT('/api/v1/projects/{project}/secrets/{name}', {
    ...named('PAYMENT_API_KEY'),
    body: { value: 'not a real key', description: 'Rotated each quarter' },
  });
  await http.PUT('/api/v1/projects/{project}/connections/{name}', { ...named('ledger'), body: spareDatabase() });
  await http.PUT('/api/v1/projects/{project}/flows/lock', {
    params: { path: { project }, query: { flow: 'year-end' } },
    body: { locked: true, message: 'Not before the audit is signed' },
  });
  await http.PUT('/api/v1/roles/{name}', {
    params: { path: { name: 'operator' } },
    body: { permissions: ['READ', 'EXECUTE'] },
  });
  await http.PUT('/api/v1/groups/{name}', { params: { path: { name: 'on-call' } }, body: { roles: ['operator'] } });
  for (const name of ['night-shift', 'release-bot', 'support-desk']) {
    await http.POST('/api/v1/users', { body: { name, email: `${name}@example.org`, groups: ['on-call'] } });
  }
  await sluice.newUser('controller', { [project]: ['READ', 'EXECUTE', 'SCHEDULE'] });
  await http.POST('/api/v1/tokens', {
    body: { name: 'Deploys from CI', permissions: ['READ', 'WRITE'], projects: [project] },
  });
  await http.PUT('/api/v1/alerts/channels/{name}', {
    params: { path: { name: 'billing-team' } },
    body: { type: 'MAIL', addresses: ['billing@example.org', 'ops@example.org'] },
  });
  await http.PUT('/api/v1/alerts/defaults', {
    params: { query: { project } },
    body: { recipients: { FAILURE: ['billing-team'] } },
  });
  await sluice.until(await sluice.submit({ project, flow: 'monthly-invoices' }), 'SUCCEEDED');
  await sluice.until(await sluice.submit({ project, flow: 'reminders' }), 'FAILED');
}

test.describe.configure({ mode: 'serial' });

test('projects', async ({ page, sluice }) => {
  await billing(sluice);
  await page.goto('/ui/projects');
  await expect(page.getByRole('link', { name: project })).toBeVisible();
  await shoot(page, 'projects');
  await openTab(page, 'Jobs by owner');
  await expect(page.getByText('collect-usage')).toBeVisible();
  await shoot(page, 'projects-owners');

  await page.goto(`/ui/projects/${project}`);
  for (const tab of [
    'Flows',
    'Versions',
    'Files',
    'Variables and secrets',
    'Permissions',
    'Audit',
    'Settings',
    'Connections',
  ]) {
    await openTab(page, tab);
    await shoot(page, `project-${tab.replace(/ .*/, '').toLowerCase()}`);
  }
  await press(page, 'Edit ledger');
  await press(page, 'Add a setting');
  await shoot(page, 'project-connection');
  await finish(page, 'Cancel');
  await press(page, 'Upload');
  await chooseFile(page, 'billing.zip', zipOf(files('colect-usage', 3)));
  await press(page.getByRole('dialog'), 'Upload');
  await expect(page.getByText('[colect-usage]')).toBeVisible();
  await shoot(page, 'project-upload');
  await page.goto(`/ui/projects/${project}?tab=files&file=monthly-invoices.flow&line=8`);
  await expect(page.getByText('echo rendering')).toBeVisible();
  await shoot(page, 'project-file');
});

test('administration', async ({ page, sluice }) => {
  const gate = newGate();
  const loads = ['orders', 'refunds', 'customers', 'products', 'prices', 'stock'].map((table) =>
    job(`load-${table}`, gate.wait, [], { pool: 'dwh' }),
  );
  await sluice.http.PUT('/api/v1/pools/{name}', {
    params: { path: { name: 'dwh' } },
    body: { slots: 4, description: 'Connections to the warehouse' },
  });
  const shop = await sluice.deploy(flowFiles({ nightly: flowOf(loads) }), 'shop');
  await sluice.until(await sluice.submit({ project: shop, flow: 'nightly' }), 'RUNNING', 'load-orders');
  for (const path of [
    'executors',
    'pools',
    'groups',
    'tokens',
    'account',
    'audit',
    'alerts?tab=raised',
    'alerts',
    'users',
  ]) {
    await page.goto(`/ui/${path}`);
    await expect(page.getByRole('heading', { level: 1 })).toBeVisible();
    await shoot(page, path.replace('?tab=', '-'));
  }
  await press(page, 'Edit night-shift');
  await shoot(page, 'user');

  await page.goto(`/ui/query?project=${project}`);
  await page
    .getByLabel('SQL')
    .fill(
      'select n as invoice, current_date - n as due, n * 19.9 as total, null as note\nfrom generate_series(1, 40) n',
    );
  await press(page, 'Run');
  await expect(page.getByText('40 rows')).toBeVisible();
  await shoot(page, 'query');
});
