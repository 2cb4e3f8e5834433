import { Stack } from '@mantine/core';
import { useNavigate, useParams } from 'react-router';
import { api } from '@/api/client';
import type { Schedule } from '@/api/types';
import { useOptionName } from '@/launch/texts';
import { useLive } from '@/live/useLive';
import { Empty } from '@/parts/Empty';
import { Facts } from '@/parts/Facts';
import { TextLink } from '@/parts/links';
import { Loaded } from '@/parts/Loaded';
import { Page } from '@/parts/Page';
import { PageTabs } from '@/parts/PageTabs';
import { propertiesOf, PropertyTable } from '@/parts/PropertyTable';
import { paths } from '@/paths';
import { Reason } from '@/status/Reason';
import { LogicalDate } from '@/time/Time';
import { RunTable } from '../history/RunTable';
import { ScheduleButtons } from './actions';
import { useText as useTimingText } from './editor/texts';
import { Ledger } from './ledger/Ledger';
import { ScheduleBadge } from './ScheduleBadge';
import { NextDue } from './ScheduleTable';
import { useText } from './texts';

function Options({ run }: Pick<Schedule, 'run'>) {
  const t = useText();
  const option = useOptionName();
  return (
    <Stack>
      <Facts
        facts={[
          [option('label'), run.label],
          [option('failureAction'), option(run.failureAction ?? 'asInFile')],
          [option('overlap'), option(run.overlap ?? 'asInFile')],
          [option('maxActiveRuns'), run.maxActiveRuns],
          [t('switchedOff'), run.disabled?.join(', ')],
        ]}
      />
      <PropertyTable
        label={option('parameters')}
        empty={t('noParameters')}
        rows={[
          ...propertiesOf(run.parameters ?? {}),
          ...Object.entries(run.nodeProperties ?? {}).flatMap(([path, values]) => propertiesOf(values, path)),
        ]}
      />
    </Stack>
  );
}

function ScheduleView({ schedule }: { schedule: Schedule }) {
  const t = useText();
  const timingText = useTimingText();
  const navigate = useNavigate();
  const { id, project, flow, status, next, reason, timing } = schedule;
  const { calendar } = timing;
  return (
    <Page
      title={`${flow} · ${schedule.name}`}
      trail={[
        { label: t('scheduling'), to: paths.scheduling },
        { label: project, to: paths.project(project) },
        { label: flow, to: paths.flow(project, flow, { tab: 'schedules' }) },
      ]}
      badge={<ScheduleBadge status={status} />}
      about={schedule.words}
      actions={<ScheduleButtons schedule={schedule} onDeleted={() => navigate(paths.scheduling)} />}
    >
      {reason && <Reason tone="bad">{reason}</Reason>}
      <Facts
        facts={[
          [t('nextDue'), <NextDue schedule={schedule} />],
          [t('nextDate'), status === 'ACTIVE' && next && <LogicalDate dates={next} />],
          [timingText('cron'), timing.cron && <code>{timing.cron}</code>],
          [timingText('calendar'), calendar && <TextLink to={paths.calendar(calendar)}>{calendar}</TextLink>],
          [timingText('catchup'), timingText(timing.catchup ?? 'LATEST')],
          [t('owner'), schedule.owner],
          [t('source'), schedule.source === 'FILE' && t('FILE')],
        ]}
      />
      <PageTabs
        tabs={[
          { id: 'ledger', label: t('ledger'), content: <Ledger schedule={schedule} /> },
          {
            id: 'runs',
            label: t('runs'),
            content: <RunTable filters={{ project, flow, schedule: id }} empty={<Empty title={t('noRuns')} />} />,
          },
          { id: 'options', label: t('options'), content: <Options run={schedule.run} /> },
        ]}
      />
    </Page>
  );
}

export function Component() {
  const id = Number(useParams().id);
  const query = api.useQuery('get', '/api/v1/schedules/{id}', { params: { path: { id } } });
  useLive(query, { project: query.data?.project, flow: query.data?.flow });
  return <Loaded query={query}>{(schedule) => <ScheduleView schedule={schedule} />}</Loaded>;
}
