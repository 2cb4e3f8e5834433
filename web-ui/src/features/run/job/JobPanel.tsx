import { Group, NativeSelect, Text } from '@mantine/core';
import { api } from '@/api/client';
import type { Run, RunNode } from '@/api/types';
import { ruleFacts } from '@/graph/ruleFacts';
import { useLive } from '@/live/useLive';
import { DataTable } from '@/parts/DataTable';
import { Loaded } from '@/parts/Loaded';
import { PageTabs } from '@/parts/PageTabs';
import { propertiesOf, PropertyTable } from '@/parts/PropertyTable';
import { useChangeSearch, useSearchParam } from '@/parts/useSearchParam';
import { SidePanel } from '@/parts/Workbench';
import { Reason } from '@/status/Reason';
import { StatusBadge } from '@/status/StatusBadge';
import { looks, useStatusName } from '@/status/statuses';
import { useWords } from '@/text/words';
import { Duration, Time } from '@/time/Time';
import { JobActions } from '../actions/JobActions';
import { JobLink } from '../JobLink';
import { type RunFlow, useSelectJob } from '../selection';
import { useText } from '../texts';
import { useReasons } from '../Waits';
import { Attempts } from './Attempts';
import { JobLog } from './JobLog';
import { ResolvedProperties } from './ResolvedProperties';

const mostMembers = 500;

function Members({ members }: { members: RunNode[] }) {
  const words = useWords();
  const troubleFirst = members.toSorted((a, b) => Number(b.status === 'FAILED') - Number(a.status === 'FAILED'));
  return (
    <DataTable
      label={useText()('members')}
      rows={troubleFirst.slice(0, mostMembers)}
      rowKey={(node) => node.path}
      empty={null}
      columns={[
        { title: words('job'), cell: (node) => <JobLink path={node.path} /> },
        { title: words('status'), cell: (node) => <StatusBadge status={node.status} /> },
        { title: words('duration'), right: true, cell: (node) => <Duration from={node.startedAt} to={node.endedAt} /> },
      ]}
    />
  );
}

function JobTabs({ run, node }: { run: Run; node: RunNode }) {
  const t = useText();
  const statusName = useStatusName();
  const [chosen] = useSearchParam('attempt');
  const change = useChangeSearch();
  const query = api.useQuery('get', '/api/v1/runs/{id}/attempts', {
    params: { path: { id: run.id }, query: { job: node.path } },
  });
  useLive(query, { run: run.id });

  return (
    <Loaded query={query}>
      {(attempts) => {
        // While a retry waits, what the reader wants is the log of the attempt that failed.
        const attempt =
          attempts.find(({ number }) => String(number) === chosen) ??
          attempts.findLast(({ task }) => task != null) ??
          attempts.at(-1);
        const picker = attempts.length > 1 && (
          <NativeSelect
            size="xs"
            aria-label={t('attempt')}
            value={attempt?.number}
            onChange={(event) => change({ attempt: event.target.value, at: null })}
            data={attempts.map(({ number, status }) => ({
              value: String(number),
              label: `${t('attemptNumber', { number: number + 1 })}: ${statusName(status)}`,
            }))}
          />
        );
        return (
          <PageTabs
            param="pane"
            aside={picker}
            tabs={[
              { id: 'log', label: t('log'), content: <JobLog run={run} node={node} attempt={attempt} /> },
              { id: 'attempts', label: t('attempts'), content: <Attempts attempts={attempts} /> },
              { id: 'properties', label: t('properties'), content: <ResolvedProperties run={run} attempt={attempt} /> },
              {
                id: 'outputs',
                label: t('outputs'),
                content: (
                  <PropertyTable
                    label={t('outputs')}
                    rows={propertiesOf(attempt?.outputs ?? {})}
                    empty={t('noOutputs')}
                  />
                ),
              },
            ]}
          />
        );
      }}
    </Loaded>
  );
}

/** All about one job, or embedded flow, of the run. */
export function JobPanel({ run, flow, node }: { run: Run; flow: RunFlow; node: RunNode }) {
  const select = useSelectJob();
  const reason = useReasons(run, [node])(node);
  const facts = [...(node.item == null ? [] : [['item', node.item]]), ...ruleFacts(node)];
  return (
    <SidePanel title={node.path} badge={<StatusBadge status={node.status} />} onClose={() => select()}>
      <Group justify="space-between" gap="xs">
        <Text size="sm" c="dimmed" className="prose">
          {[node.type, ...facts.map((fact) => fact.join(': '))].join(' · ')}
          {node.startedAt && (
            <>
              {' · '}
              <Time value={node.startedAt} />
              {' · '}
              <Duration from={node.startedAt} to={node.endedAt} />
            </>
          )}
        </Text>
        <JobActions run={run} node={node} isJob={!flow.isContainer(node)} />
      </Group>
      {reason && !run.reason?.includes(`${node.path} failed: ${reason}`) && (
        <Reason tone={looks[node.status].tone}>{reason}</Reason>
      )}
      {flow.isContainer(node) ? (
        <Members members={flow.membersOf(node.path)} />
      ) : (
        <JobTabs key={node.path} run={run} node={node} />
      )}
    </SidePanel>
  );
}
