import { Stack, Text, Title } from '@mantine/core';
import { api } from '@/api/client';
import type { Schemas } from '@/api/types';
import { useLive } from '@/live/useLive';
import { DataTable } from '@/parts/DataTable';
import { Empty } from '@/parts/Empty';
import { FlowLink, ProjectLink, RunLink } from '@/parts/links';
import { Loaded } from '@/parts/Loaded';
import { Reason } from '@/status/Reason';
import { useWords } from '@/text/words';
import { RelativeTime } from '@/time/Time';
import type { FlowName } from './FlowPage';
import { useText } from './texts';

type Dependency = Schemas['FlowDependency'];

function State({ problem, lastStart }: Dependency) {
  const trouble = problem ?? lastStart?.refusal;
  if (trouble) {
    return <Reason tone="warning">{trouble}</Reason>;
  }
  return (
    lastStart?.run && (
      <>
        <RunLink id={lastStart.run} /> <RelativeTime value={lastStart.at} />
      </>
    )
  );
}

function Side({ side, rows }: { side: 'upstream' | 'downstream'; rows: Dependency[] }) {
  const t = useText();
  const words = useWords();
  return (
    <Stack gap={6}>
      <Title order={2}>{t(side)}</Title>
      <DataTable
        label={t(side)}
        rows={rows}
        rowKey={({ project, flow, job, startsOn }) => JSON.stringify([project, flow, job, startsOn])}
        empty={<Empty title={t('noFlows')} hint={t(`${side}Hint`)} />}
        columns={[
          { title: words('project'), cell: ({ project }) => <ProjectLink project={project} /> },
          { title: words('flow'), cell: ({ project, flow }) => <FlowLink project={project} flow={flow} /> },
          {
            title: t('how'),
            cell: ({ job, startsOn }) => (startsOn ? t(`startsOn${startsOn}`) : t('byWait', { job: job ?? '' })),
          },
          { title: t('lastStart'), cell: (row) => <State {...row} /> },
        ]}
      />
    </Stack>
  );
}

/** The flows that this one waits for, and those that wait for it. */
export function RelatedFlows({ project, flow }: FlowName) {
  const t = useText();
  const query = api.useQuery('get', '/api/v1/dependencies', { params: { query: { project, flow } } });
  useLive(query, { project, flow });
  return (
    <Loaded query={query}>
      {({ upstream, downstream, hiddenDownstream }) => (
        <Stack className="scrolls">
          <Side side="upstream" rows={upstream} />
          <Side side="downstream" rows={downstream} />
          {hiddenDownstream > 0 && <Text size="sm">{t('hidden', { count: hiddenDownstream })}</Text>}
        </Stack>
      )}
    </Loaded>
  );
}
