import { Button, Group } from '@mantine/core';
import { History, Lock } from 'lucide-react';
import { lazy, Suspense, useCallback } from 'react';
import { Link, useParams } from 'react-router';
import { api } from '@/api/client';
import type { Schemas } from '@/api/types';
import { Graph } from '@/graph/Graph';
import { useFlowGraph } from '@/graph/useFlowGraph';
import { RunButton } from '@/launch/RunButton';
import { useLive } from '@/live/useLive';
import { LogSearch } from '@/log/LogSearch';
import { RunLink } from '@/parts/links';
import { Loaded, Loading } from '@/parts/Loaded';
import { Page } from '@/parts/Page';
import { PageTabs } from '@/parts/PageTabs';
import { useChangeSearch, useSearchParam } from '@/parts/useSearchParam';
import { Workbench } from '@/parts/Workbench';
import { paths } from '@/paths';
import { Reason } from '@/status/Reason';
import { StatusIcon, ToneBadge } from '@/status/StatusBadge';
import { useWords } from '@/text/words';
import { RelativeTime } from '@/time/Time';
import { FlowSchedules } from '../schedules/FlowSchedules';
import { JobDefinition } from './JobDefinition';
import { RelatedFlows } from './RelatedFlows';
import { PastRuns } from './runs/PastRuns';
import { RunGrid } from './runs/RunGrid';
import { useText } from './texts';

// Only this tab needs the charting library.
const Durations = lazy(() => import('./runs/Durations'));

export interface FlowName {
  project: string;
  flow: string;
}

function LatestRun({ project, flow }: FlowName) {
  const t = useText();
  const runs = api.useQuery('get', '/api/v1/runs', { params: { query: { project, flow, limit: 1 } } });
  useLive(runs, { project, flow });
  const run = runs.data?.items[0];
  return (
    run && (
      <Group gap={6} wrap="nowrap">
        {t('latest')} <StatusIcon status={run.status} /> <RunLink id={run.id} />{' '}
        <RelativeTime value={run.submittedAt} />
      </Group>
    )
  );
}

function FlowView({ project, flow, graph }: FlowName & { graph: Schemas['FlowGraph'] }) {
  const t = useText();
  const words = useWords();
  const [tab = 'graph'] = useSearchParam('tab');
  const [selected] = useSearchParam('job');
  const change = useChangeSearch();
  const select = useCallback((job?: string) => change({ job }), [change]);
  const node = tab === 'graph' && graph.nodes.find(({ path }) => path === selected);
  const name = { project, flow };
  const { lock, file } = graph.flow;
  return (
    <Page
      title={flow}
      trail={[
        { label: words('projects'), to: paths.projects },
        { label: project, to: paths.project(project) },
      ]}
      badge={
        lock.locked && (
          <ToneBadge tone="warning" icon={Lock}>
            {t('locked')}
          </ToneBadge>
        )
      }
      about={
        <Group gap="2px 20px">
          {t('about', { file, version: graph.version })}
          <LatestRun project={project} flow={flow} />
        </Group>
      }
      actions={
        <>
          <Button
            component={Link}
            to={paths.history({ project, flow })}
            variant="default"
            leftSection={<History size={15} />}
          >
            {t('history')}
          </Button>
          <RunButton project={project} flow={flow} />
        </>
      }
    >
      {lock.locked && lock.message && <Reason tone="warning">{lock.message}</Reason>}
      <Workbench side={node && <JobDefinition project={project} flow={flow} node={node} onClose={() => select()} />}>
        <PageTabs
          tabs={[
            {
              id: 'graph',
              label: t('graph'),
              content: <Graph nodes={graph.nodes} selected={selected} onSelect={select} />,
            },
            {
              id: 'grid',
              label: t('grid'),
              content: <PastRuns {...name}>{(grid) => <RunGrid grid={grid} />}</PastRuns>,
            },
            {
              id: 'durations',
              label: t('trends'),
              content: (
                <PastRuns {...name}>
                  {(grid) => (
                    <Suspense fallback={<Loading />}>
                      <Durations grid={grid} />
                    </Suspense>
                  )}
                </PastRuns>
              ),
            },
            { id: 'schedules', label: t('schedules'), content: <FlowSchedules {...name} /> },
            { id: 'related', label: t('related'), content: <RelatedFlows {...name} /> },
            { id: 'search', label: words('logs'), content: <LogSearch {...name} /> },
          ]}
        />
      </Workbench>
    </Page>
  );
}

export function Component() {
  const { project = '' } = useParams();
  const [flow = ''] = useSearchParam('flow');
  return (
    <Loaded query={useFlowGraph(project, flow)}>
      {(graph) => <FlowView key={`${project}/${flow}`} project={project} flow={flow} graph={graph} />}
    </Loaded>
  );
}
