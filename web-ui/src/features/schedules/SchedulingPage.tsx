import { NativeSelect, Stack } from '@mantine/core';
import { CalendarClock, SearchX } from 'lucide-react';
import type { Schedule } from '@/api/types';
import { Empty } from '@/parts/Empty';
import { Filters, ProjectFilter, useChoices } from '@/parts/filters';
import { Page } from '@/parts/Page';
import { PageTabs } from '@/parts/PageTabs';
import { useChangeSearch, useSearchParam } from '@/parts/useSearchParam';
import { useWords } from '@/text/words';
import { BackfillTable } from '../backfills/BackfillTable';
import { Calendars } from '../calendars/Calendars';
import { NewSchedule } from './NewSchedule';
import { scheduleLooks } from './ScheduleBadge';
import { ScheduleTable } from './ScheduleTable';
import { useText } from './texts';

const statuses = Object.keys(scheduleLooks) as Schedule['status'][];

function Schedules({ project }: { project: string | undefined }) {
  const t = useText();
  const change = useChangeSearch();
  const [status] = useChoices('status', statuses);
  const empty =
    (project ?? status) ? (
      <Empty icon={SearchX} title={t('noMatch')} />
    ) : (
      <Empty icon={CalendarClock} title={t('noSchedules')} hint={t('noSchedulesHint')} />
    );
  return (
    <Stack gap="sm">
      <Filters names={['project', 'status']}>
        <ProjectFilter />
        <NativeSelect
          label={useWords()('status')}
          data={[{ value: '', label: t('anyStatus') }, ...statuses.map((value) => ({ value, label: t(value) }))]}
          value={status ?? ''}
          onChange={(event) => change({ status: event.target.value })}
        />
      </Filters>
      <ScheduleTable filters={{ project, status }} empty={empty} />
    </Stack>
  );
}

export function Component() {
  const t = useText();
  const [project] = useSearchParam('project');
  const backfills = (
    <Stack gap="sm">
      <Filters names={['project']}>
        <ProjectFilter />
      </Filters>
      <BackfillTable project={project} />
    </Stack>
  );
  return (
    <Page title={t('scheduling')} actions={<NewSchedule project={project} />}>
      <PageTabs
        tabs={[
          { id: 'schedules', label: t('schedules'), content: <Schedules project={project} /> },
          { id: 'backfills', label: t('backfills'), content: backfills },
          { id: 'calendars', label: t('calendars'), content: <Calendars /> },
        ]}
      />
    </Page>
  );
}
