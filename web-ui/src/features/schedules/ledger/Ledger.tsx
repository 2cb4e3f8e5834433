import { Group, Stack } from '@mantine/core';
import {
  ArrowRight,
  Ban,
  CalendarOff,
  CircleSlash,
  Layers,
  Lock,
  type LucideIcon,
  Pause,
  SearchX,
  TriangleAlert,
} from 'lucide-react';
import { api } from '@/api/client';
import type { Schedule, Schemas } from '@/api/types';
import { useLive } from '@/live/useLive';
import type { Column } from '@/parts/DataTable';
import { Empty } from '@/parts/Empty';
import { ChoiceFilter, dayInput, Filters, TextFilter, useChoices, useIsFiltered } from '@/parts/filters';
import { RunLink } from '@/parts/links';
import { Note } from '@/parts/Note';
import { PagedTable, usePaging } from '@/parts/PagedTable';
import { useSearchParam } from '@/parts/useSearchParam';
import { StatusIcon, ToneBadge } from '@/status/StatusBadge';
import type { Tone } from '@/status/statuses';
import { useWords } from '@/text/words';
import { endOfDay, startOfDay } from '@/time/days';
import { LogicalDate, Time } from '@/time/Time';
import { useZone } from '@/time/zone';
import { useText } from './texts';

type Entry = Schemas['LedgerEntry'];

// A run that was started may yet fail, so that outcome is not green.
const looks: Record<Entry['outcome'], { tone: Tone; icon: LucideIcon }> = {
  RAN: { tone: 'neutral', icon: ArrowRight },
  OVERLAP: { tone: 'warning', icon: Layers },
  PAUSED: { tone: 'warning', icon: Pause },
  LOCKED: { tone: 'warning', icon: Lock },
  HOLIDAY: { tone: 'waiting', icon: CalendarOff },
  MISSED: { tone: 'bad', icon: TriangleAlert },
  SUSPENDED: { tone: 'bad', icon: CircleSlash },
  REFUSED: { tone: 'bad', icon: Ban },
};
const outcomes = Object.keys(looks) as Entry['outcome'][];
const filterNames = ['outcome', 'from', 'to'];

function Due({ entry: { due, lastDue, count } }: { entry: Entry }) {
  const t = useText();
  return (
    <>
      <Time value={due} />
      {count !== 1 && (
        <Note>
          {count ? t('several', { count }) : t('countless')} <Time value={lastDue} />
        </Note>
      )}
    </>
  );
}

/** The statuses of the runs that these entries started, by id. */
function useRunStatuses({ id, project, flow }: Schedule, entries: Entry[] = []) {
  const dates = entries.flatMap(({ run, date }) => (run && date ? [date] : []));
  const query = api.useQuery(
    'get',
    '/api/v1/runs',
    {
      params: {
        query: {
          project,
          flow,
          schedule: id,
          origin: ['SCHEDULE', 'CATCH_UP'],
          dateFrom: dates.at(-1),
          dateTo: dates[0],
          limit: 100,
        },
      },
    },
    { enabled: dates.length > 0, placeholderData: (previous) => previous },
  );
  useLive(query, { project, flow });
  return new Map(query.data?.items.map((run) => [run.id, run.status]));
}

/** What came of each due time. */
export function Ledger({ schedule }: { schedule: Schedule }) {
  const t = useText();
  const words = useWords();
  const zone = useZone();
  const filters = {
    outcome: useChoices('outcome', outcomes),
    from: startOfDay(useSearchParam('from')[0], zone),
    to: endOfDay(useSearchParam('to')[0], zone),
  };
  const paging = usePaging(filters);
  const query = api.useQuery('get', '/api/v1/schedules/{id}/ledger', {
    params: { path: { id: schedule.id }, query: { ...filters, ...paging.query } },
  });
  useLive(query, { project: schedule.project, flow: schedule.flow });
  const statuses = useRunStatuses(schedule, query.data?.items);

  function outcomeOf({ outcome, run, reason }: Entry) {
    const status = run && statuses.get(run);
    return (
      <Group gap="4px 12px">
        <ToneBadge {...looks[outcome]}>{t(outcome)}</ToneBadge>
        {run ? (
          <Group gap={6} wrap="nowrap">
            {status && <StatusIcon status={status} />} <RunLink id={run} />
          </Group>
        ) : (
          <span className="prose">{reason}</span>
        )}
      </Group>
    );
  }

  const columns: Column<Entry>[] = [
    { title: t('due'), cell: (entry) => <Due entry={entry} /> },
    {
      title: words('logicalDate'),
      minor: true,
      cell: ({ date }) => (date ? <LogicalDate dates={{ date, zone: schedule.zone }} /> : '–'),
    },
    { title: t('outcome'), cell: outcomeOf },
  ];
  const empty = useIsFiltered(filterNames) ? (
    <Empty icon={SearchX} title={t('noMatch')} />
  ) : (
    <Empty title={t('empty')} hint={t('emptyHint')} />
  );
  return (
    <Stack gap="sm">
      <Filters names={filterNames}>
        <TextFilter name="from" label={t('from')} {...dayInput} />
        <TextFilter name="to" label={t('to')} {...dayInput} />
        <ChoiceFilter name="outcome" label={t('outcome')} choices={outcomes} nameOf={(outcome) => t(outcome)} />
      </Filters>
      <PagedTable label={t('ledger')} rowKey={({ due }) => due} {...{ query, paging, columns, empty }} />
    </Stack>
  );
}
