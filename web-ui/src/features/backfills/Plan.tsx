import { Group, Stack, Text } from '@mantine/core';
import { memo } from 'react';
import type { Schemas } from '@/api/types';
import { DataTable } from '@/parts/DataTable';
import { Note } from '@/parts/Note';
import { StatusIcon } from '@/status/StatusBadge';
import { useWords } from '@/text/words';
import { LogicalDate } from '@/time/Time';
import { useText } from './texts';

/** What a backfill would do with each date. It has up to 1,000 rows, so typing beside it does not draw it again. */
export const Plan = memo(function Plan({ plan }: { plan: Schemas['BackfillPreview'] }) {
  const t = useText();
  const words = useWords();
  const { dates, runs, maxActiveRuns, entries } = plan;
  return (
    <Stack gap="xs" mah={400}>
      <Text fw={600} role="status">
        {t('plan', { runs, atOnce: maxActiveRuns, others: dates - runs })}
      </Text>
      <DataTable
        label={t('preview')}
        rows={entries}
        rowKey={(entry) => entry.dates.due}
        empty={null}
        columns={[
          { title: words('logicalDate'), cell: (entry) => <LogicalDate dates={entry.dates} /> },
          {
            title: t('what'),
            cell: ({ getsRun, existing }) => (
              <Text span inherit fw={getsRun ? 600 : undefined} c={getsRun ? undefined : 'dimmed'}>
                {t(getsRun ? (existing ? 'willRunAgain' : 'willRun') : 'willStay')}
              </Text>
            ),
          },
          {
            title: t('earlier'),
            minor: true,
            cell: ({ existing }) =>
              existing && (
                <Group gap={6} wrap="nowrap">
                  <StatusIcon status={existing.status} /> #{existing.run}
                </Group>
              ),
          },
        ]}
      />
      <Note>{dates > entries.length && t('moreDates', { count: dates - entries.length })}</Note>
    </Stack>
  );
});
