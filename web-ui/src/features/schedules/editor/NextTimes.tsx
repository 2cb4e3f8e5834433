import { Stack, Text } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { keepPreviousData } from '@tanstack/react-query';
import { api } from '@/api/client';
import type { Schemas } from '@/api/types';
import { type Column, DataTable } from '@/parts/DataTable';
import { Empty } from '@/parts/Empty';
import { Loaded } from '@/parts/Loaded';
import { Reason } from '@/status/Reason';
import { useLanguage } from '@/text/defineTexts';
import { useWords } from '@/text/words';
import { formatTime, formatWeekday, millisOf } from '@/time/format';
import { LogicalDate, Time } from '@/time/Time';
import { useZone } from '@/time/zone';
import { useText } from './texts';
import { kindOf, type Timing } from './TimingFields';

type Dates = Schemas['RunDates'];

function Times({ preview: { words: inWords, zone, next } }: { preview: Schemas['Preview'] }) {
  const t = useText();
  const words = useWords();
  const language = useLanguage();
  const ownZone = useZone();
  const precision = next.some(({ due }) => millisOf(due) % 60_000) ? 'second' : 'minute';
  const dueIn = (where: string, minor: boolean): Column<Dates> => ({
    title: t('dueIn', { zone: where }),
    minor,
    cell: ({ due }) => (
      <span className="figure">
        <Time value={due} zone={where} precision={precision} /> {formatWeekday(due, where, language)}
      </span>
    ),
  });
  const readsOtherwise = next.some(({ due }) => formatTime(due, zone) !== formatTime(due, ownZone));
  return (
    <>
      <Text fw={600} role="status">
        {inWords}
      </Text>
      {next.some(({ due }) => millisOf(due) < Date.now() - 60_000) && <Reason tone="warning">{t('overdue')}</Reason>}
      <DataTable
        label={t('preview')}
        rows={next}
        rowKey={({ due }) => due}
        empty={null}
        columns={[
          dueIn(zone, false),
          ...(readsOtherwise ? [dueIn(ownZone, true)] : []),
          { title: words('logicalDate'), cell: (dates) => <LogicalDate dates={dates} /> },
        ]}
      />
    </>
  );
}

/** The timing as the server reads it, while it is typed. */
export function NextTimes({ timing }: { timing: Timing }) {
  const t = useText();
  const [body] = useDebouncedValue(timing, 250);
  const enabled = !!body[kindOf(body)]?.trim();
  const query = api.useQuery(
    'post',
    '/api/v1/schedules/preview',
    { params: { query: { count: 8 } }, body },
    { enabled, placeholderData: keepPreviousData, gcTime: 0 },
  );
  return (
    <Stack gap="xs">
      {enabled ? (
        <Loaded query={query}>{(preview) => <Times preview={preview} />}</Loaded>
      ) : (
        <Empty title={t('fillIn')} />
      )}
    </Stack>
  );
}
