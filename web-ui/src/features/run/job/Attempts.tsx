import { Anchor, Text } from '@mantine/core';
import type { Schemas } from '@/api/types';
import { DataTable } from '@/parts/DataTable';
import { Empty } from '@/parts/Empty';
import { useChangeSearch } from '@/parts/useSearchParam';
import { StatusBadge } from '@/status/StatusBadge';
import { useWords } from '@/text/words';
import { Duration, Time } from '@/time/Time';
import { useText } from '../texts';

export type Attempt = Schemas['AttemptView'];

export function Attempts({ attempts }: { attempts: Attempt[] }) {
  const t = useText();
  const words = useWords();
  const change = useChangeSearch();
  return (
    <DataTable
      label={t('attempts')}
      rows={attempts.toReversed()}
      rowKey={(attempt) => attempt.number}
      empty={<Empty title={t('noAttempts')} />}
      columns={[
        {
          title: '#',
          cell: ({ number }) => (
            <Anchor
              component="button"
              inherit
              aria-label={t('attemptNumber', { number: number + 1 })}
              onClick={() => change({ attempt: number, at: null, pane: null })}
            >
              {number + 1}
            </Anchor>
          ),
        },
        {
          title: words('status'),
          cell: ({ status, reason }) => (
            <>
              <StatusBadge status={status} />
              <Text size="xs" c="dimmed" className="prose">
                {reason}
              </Text>
            </>
          ),
        },
        { title: words('started'), minor: true, cell: ({ startedAt }) => <Time value={startedAt} /> },
        {
          title: words('duration'),
          right: true,
          cell: ({ startedAt, endedAt }) => <Duration from={startedAt} to={endedAt} />,
        },
        { title: t('exitCode'), right: true, cell: ({ exitCode }) => exitCode },
        { title: words('version'), right: true, minor: true, cell: ({ version }) => version },
        { title: t('executor'), right: true, minor: true, cell: ({ executor }) => executor },
      ]}
    />
  );
}
