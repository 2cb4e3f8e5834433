import { flowOf } from '../harness/jobs';
import { flowFiles, type Sluice, unique } from '../harness/Sluice';
import { test } from '../harness/test';
import { timeOpening } from './timing';

const upTo = (count: number) => Array.from({ length: count }, (_, i) => i);

/** A project with so many scheduled flows and jobs to approve, and a tenth as many of all else. */
async function fill(sluice: Sluice, size: number) {
  const { http } = sluice;
  const scheduled = flowOf([{ name: 'work', type: 'noop' }], { schedules: [{ name: 'yearly', cron: '@yearly' }] });
  const asks = upTo(size).map((i) => ({ name: `ask-${i}`, type: 'wait', config: { approval: 'Go on?' } }));
  const flows = Object.fromEntries(upTo(size).map((i) => [`flow-${i}`, scheduled]));
  const project = await sluice.deploy(flowFiles({ ...flows, asking: flowOf(asks) }));
  for (const i of upTo(size / 10)) {
    const name = unique('thing').replace('-', '_');
    const named = { params: { path: { name } } };
    const inProject = { params: { path: { project, name } } };
    await sluice.submit({ project, flow: `flow-${i}` });
    await sluice.newUser(name, { [project]: ['READ'] });
    await http.PUT('/api/v1/groups/{name}', { ...named, body: { roles: [] } });
    await http.PUT('/api/v1/pools/{name}', { ...named, body: { slots: i } });
    await http.PUT('/api/v1/calendars/{name}', { ...named, body: { holidays: ['2030-01-01'] } });
    await http.PUT('/api/v1/alerts/channels/{name}', {
      ...named,
      body: { type: 'MAIL', addresses: ['a@example.org'] },
    });
    await http.POST('/api/v1/tokens', { body: { name, permissions: ['READ'] } });
    await http.PUT('/api/v1/projects/{project}/variables/{name}', { ...inProject, body: { value: name } });
    await http.PUT('/api/v1/projects/{project}/connections/{name}', {
      params: { path: { project, name: `${name}-link` } },
      body: { kind: 'plain' },
    });
  }
  return { project, asking: await sluice.submit({ project, flow: 'asking' }) };
}

for (const size of [20, 2000]) {
  test(`each page at size ${size}`, async ({ page, sluice }) => {
    test.setTimeout(600_000);
    const { project, asking } = await fill(sluice, size);
    const tabs = ['flows', 'versions', 'files', 'values', 'connections', 'permissions', 'audit'];
    const lists = [
      ...['projects', 'history', 'executing', 'scheduling', 'scheduling?tab=calendars', 'alerts'],
      ...['pools', 'users', 'groups', 'tokens', 'audit'],
      ...tabs.map((tab) => `projects/${project}?tab=${tab}`),
    ];

    await timeOpening(page, `The overview at size ${size}`, '/ui/', `a[href^="/ui/runs/${asking}"]`);
    await timeOpening(page, `A run with ${size} approvals`, `/ui/runs/${asking}`, '[title=ask-0]');
    await timeOpening(page, `The executors at size ${size}`, '/ui/executors', 'main section h2');
    for (const list of lists) {
      await timeOpening(page, `${list.replace(project, '…')} at size ${size}`, `/ui/${list}`, 'main tbody tr');
    }
  });
}
