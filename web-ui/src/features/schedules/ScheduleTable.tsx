import { Box } from '@mantine/core';
import type { ReactNode } from 'react';
import { api } from '@/api/client';
import type { Schedule } from '@/api/types';
import { useLive } from '@/live/useLive';
import type { Column } from '@/parts/DataTable';
import { FullFlowLink, TextLink } from '@/parts/links';
import { Note } from '@/parts/Note';
import { numbered, PagedTable, usePaging } from '@/parts/PagedTable';
import { paths } from '@/paths';
import { useWords } from '@/text/words';
import { RelativeTime, Time } from '@/time/Time';
import { ScheduleMenu } from './actions';
import { ScheduleBadge } from './ScheduleBadge';
import { useText } from './texts';

export function NextDue({ schedule: { status, next } }: { schedule: Schedule }) {
  if (status !== 'ACTIVE' || !next) {
    return '–';
  }
  return (
    <>
      <Time value={next.due} precision="minute" />
      <Note>
        <RelativeTime value={next.due} />
      </Note>
    </>
  );
}

interface Props {
  filters: { project?: string; flow?: string; status?: Schedule['status'] };
  empty: ReactNode;
}

export function ScheduleTable({ filters, empty }: Props) {
  const t = useText();
  const words = useWords();
  const paging = usePaging(filters, 50);
  const query = api.useQuery('get', '/api/v1/schedules', { params: { query: { ...filters, ...numbered(paging) } } });
  useLive(query, filters);
  const columns: Column<Schedule>[] = [
    {
      title: t('schedule'),
      cell: ({ id, project, flow, name, words: timing }) => (
        <>
          <Box fw={600} className="prose">
            <TextLink to={paths.schedule(id)}>{name}</TextLink>
          </Box>
          {!filters.flow && <FullFlowLink project={project} flow={flow} />}
          <Box hiddenFrom="sm">
            <Note>{timing}</Note>
          </Box>
        </>
      ),
    },
    { title: t('when'), minor: true, cell: (schedule) => <Box maw={420}>{schedule.words}</Box> },
    {
      title: words('status'),
      cell: ({ status, reason }) => (
        <Box maw={300}>
          <ScheduleBadge status={status} />
          <Note>{reason}</Note>
        </Box>
      ),
    },
    { title: t('nextDue'), minor: true, cell: (schedule) => <NextDue schedule={schedule} /> },
    { title: t('owner'), minor: true, cell: ({ owner }) => owner },
    { title: words('actions'), right: true, cell: (schedule) => <ScheduleMenu schedule={schedule} /> },
  ];
  return <PagedTable label={t('schedules')} rowKey={({ id }) => id} {...{ query, paging, columns, empty }} />;
}
