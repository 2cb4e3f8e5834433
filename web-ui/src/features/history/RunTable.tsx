import { Box, Group } from '@mantine/core';
import type { ReactNode } from 'react';
import { api } from '@/api/client';
import type { paths as routes } from '@/api/schema';
import type { Run } from '@/api/types';
import { ownLabel } from '@/launch/label';
import { useLive } from '@/live/useLive';
import type { Column } from '@/parts/DataTable';
import { FullFlowLink, RunLink, TextLink } from '@/parts/links';
import { Note } from '@/parts/Note';
import { numbered, PagedTable, usePaging } from '@/parts/PagedTable';
import { paths } from '@/paths';
import { StatusBadge, StatusIcon } from '@/status/StatusBadge';
import { useWords } from '@/text/words';
import { Duration, LogicalDate, Time } from '@/time/Time';
import { useText } from './texts';

export type RunFilters = NonNullable<routes['/api/v1/runs']['get']['parameters']['query']>;

function StartedBy({ run }: { run: Run }) {
  const { kind, schedule, backfill } = run.origin;
  const name = useText()(kind);
  const page = backfill ? paths.backfill(backfill) : schedule && paths.schedule(schedule);
  return kind === 'MANUAL' ? run.submittedBy : page ? <TextLink to={page}>{name}</TextLink> : name;
}

function RunAndStatus({ run }: { run: Run }) {
  return (
    <Group gap="xs" wrap="nowrap">
      <Box hiddenFrom="sm">
        <StatusIcon status={run.status} />
      </Box>
      <RunLink id={run.id} />
    </Group>
  );
}

/** The runs that match, kept live. */
export function RunTable({ filters, empty }: { filters: RunFilters; empty: ReactNode }) {
  const t = useText();
  const words = useWords();
  const paging = usePaging(filters);
  const query = api.useQuery('get', '/api/v1/runs', { params: { query: { ...filters, ...numbered(paging) } } });
  useLive(query, { project: filters.project ?? undefined, flow: filters.flow ?? undefined });
  const columns: Column<Run>[] = [
    { title: words('run'), cell: (run) => <RunAndStatus run={run} /> },
    { title: words('status'), minor: true, cell: (run) => <StatusBadge status={run.status} /> },
    {
      title: words('flow'),
      cell: (run) => (
        <>
          <FullFlowLink project={run.project} flow={run.flow} />
          <Box hiddenFrom="sm">
            <LogicalDate dates={run.dates} />
          </Box>
          <Note>{ownLabel(run)}</Note>
          <Note>{run.reason}</Note>
        </>
      ),
    },
    { title: words('logicalDate'), minor: true, cell: (run) => <LogicalDate dates={run.dates} /> },
    { title: words('started'), minor: true, cell: (run) => <Time value={run.startedAt} /> },
    {
      title: words('duration'),
      minor: true,
      right: true,
      cell: (run) => <Duration from={run.startedAt} to={run.endedAt} />,
    },
    { title: t('origin'), minor: true, cell: (run) => <StartedBy run={run} /> },
  ];
  return <PagedTable label={t('runs')} rowKey={(run) => run.id} {...{ query, paging, columns, empty }} />;
}
