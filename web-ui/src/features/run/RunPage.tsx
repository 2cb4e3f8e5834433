import { useEffect, useEffectEvent, useMemo, useRef } from 'react';
import { useParams } from 'react-router';
import { api } from '@/api/client';
import type { Run, RunNode } from '@/api/types';
import { Graph } from '@/graph/Graph';
import { Hierarchy } from '@/graph/Hierarchy';
import { useLive } from '@/live/useLive';
import { LogSearch } from '@/log/LogSearch';
import { Loaded } from '@/parts/Loaded';
import { Page } from '@/parts/Page';
import { PageTabs } from '@/parts/PageTabs';
import { useSearchParam } from '@/parts/useSearchParam';
import { Workbench } from '@/parts/Workbench';
import { paths } from '@/paths';
import { StatusBadge } from '@/status/StatusBadge';
import { useWords } from '@/text/words';
import { RunActions } from './actions/RunActions';
import { JobPanel } from './job/JobPanel';
import { Journal } from './Journal';
import { RunOptions } from './RunOptions';
import { RunSummary } from './RunSummary';
import { firstFailure, useSelectJob } from './selection';
import { useText } from './texts';
import { Timeline } from './timeline/Timeline';
import { useRunNodes } from './useRunNodes';

function RunView({ run, nodes }: { run: Run; nodes: RunNode[] }) {
  const t = useText();
  const words = useWords();
  const flow = useMemo(() => new Hierarchy(nodes), [nodes]);
  const [selected] = useSearchParam('job');
  const select = useSelectJob();
  const node = flow.get(selected);

  // A failure opens its job once. After that the choice is the user's, even if it is to close the panel.
  const failure = firstFailure(flow)?.path;
  const opened = useRef(false);
  const open = useEffectEvent((path: string) => selected ?? select(path));
  useEffect(() => {
    if (failure && !opened.current) {
      opened.current = true;
      open(failure);
    }
  }, [failure]);

  return (
    <Page
      title={`${run.flow} #${run.id}`}
      trail={[
        { label: words('projects'), to: paths.projects },
        { label: run.project, to: paths.project(run.project) },
        { label: run.flow, to: paths.flow(run.project, run.flow) },
      ]}
      badge={<StatusBadge status={run.status} />}
      actions={<RunActions run={run} flow={flow} />}
    >
      <RunSummary run={run} flow={flow} />
      <Workbench side={node && <JobPanel run={run} flow={flow} node={node} />}>
        <PageTabs
          tabs={[
            { id: 'graph', label: t('graph'), content: <Graph nodes={nodes} selected={selected} onSelect={select} /> },
            { id: 'timeline', label: t('timeline'), content: <Timeline run={run} flow={flow} selected={selected} /> },
            { id: 'journal', label: t('journal'), content: <Journal run={run} /> },
            { id: 'search', label: words('logs'), content: <LogSearch run={run.id} /> },
            { id: 'options', label: t('options'), content: <RunOptions run={run} /> },
          ]}
        />
      </Workbench>
    </Page>
  );
}

export function Component() {
  const id = Number(useParams().id);
  const run = api.useQuery('get', '/api/v1/runs/{id}', { params: { path: { id } } });
  const nodes = useRunNodes(id);
  useLive(run, { run: id });
  useLive(nodes, { run: id });
  const both = {
    data: run.data && nodes.data && { run: run.data, nodes: nodes.data },
    error: run.error ?? nodes.error,
    refetch: () => Promise.all([run.refetch(), nodes.refetch()]),
  };
  return <Loaded query={both}>{(data) => <RunView key={id} {...data} />}</Loaded>;
}
