import { Box } from '@mantine/core';
import { CalendarRange } from 'lucide-react';
import { api } from '@/api/client';
import type { Backfill } from '@/api/types';
import { useLive } from '@/live/useLive';
import type { Column } from '@/parts/DataTable';
import { Empty } from '@/parts/Empty';
import { FullFlowLink, TextLink } from '@/parts/links';
import { Note } from '@/parts/Note';
import { numbered, PagedTable, usePaging } from '@/parts/PagedTable';
import { paths } from '@/paths';
import { useWords } from '@/text/words';
import { Time } from '@/time/Time';
import { BackfillBadge, BackfillProgress, DateRange } from './parts';
import { useText } from './texts';

export function BackfillTable(filters: { project?: string; flow?: string }) {
  const t = useText();
  const words = useWords();
  const paging = usePaging(filters);
  const query = api.useQuery('get', '/api/v1/backfills', { params: { query: { ...filters, ...numbered(paging) } } });
  useLive(query, filters);
  const columns: Column<Backfill>[] = [
    {
      title: t('backfill'),
      cell: ({ id, project, flow }) => (
        <>
          <Box fw={600}>
            <TextLink to={paths.backfill(id)}>{t('title', { id })}</TextLink>
          </Box>
          {!filters.flow && <FullFlowLink project={project} flow={flow} />}
        </>
      ),
    },
    { title: t('dates'), minor: true, cell: (backfill) => <DateRange backfill={backfill} /> },
    {
      title: words('status'),
      cell: ({ status, reason }) => (
        <Box maw={240}>
          <BackfillBadge status={status} />
          <Note>{reason}</Note>
        </Box>
      ),
    },
    { title: t('progress'), cell: ({ progress }) => <BackfillProgress progress={progress} /> },
    {
      title: words('started'),
      minor: true,
      cell: ({ submittedAt }) => <Time value={submittedAt} precision="minute" />,
    },
    { title: t('owner'), minor: true, cell: ({ owner }) => owner },
  ];
  const empty = <Empty icon={CalendarRange} title={t('none')} hint={t('noneHint')} />;
  return <PagedTable label={t('backfills')} rowKey={({ id }) => id} {...{ query, paging, columns, empty }} />;
}
