import { Button, Group, Stack, Title } from '@mantine/core';
import { CalendarClock, CalendarRange, Plus } from 'lucide-react';
import { Empty } from '@/parts/Empty';
import { useCan } from '@/session/access';
import { BackfillTable } from '../backfills/BackfillTable';
import { useOpenBackfill } from '../backfills/openBackfill';
import { useOpenEditor } from './editor/openEditor';
import { ScheduleTable } from './ScheduleTable';
import { useText } from './texts';
import { useFlowSchedules } from './useFlowSchedules';

/** A flow's schedules and backfills. */
export function FlowSchedules({ project, flow }: { project: string; flow: string }) {
  const t = useText();
  const can = useCan(project);
  const openEditor = useOpenEditor();
  const openBackfill = useOpenBackfill();
  const repeats = useFlowSchedules(project, flow).data?.items.some(({ timing }) => !timing.at);
  const look = { variant: 'default', size: 'xs' };
  return (
    <Stack gap="xs" className="scrolls" p={2}>
      <Group justify="space-between">
        <Title order={2}>{t('schedules')}</Title>
        {can('SCHEDULE') && (
          <Button {...look} leftSection={<Plus size={14} />} onClick={() => openEditor({ project, flow })}>
            {t('newSchedule')}
          </Button>
        )}
      </Group>
      <ScheduleTable
        filters={{ project, flow }}
        empty={<Empty icon={CalendarClock} title={t('noSchedules')} hint={t('noSchedulesHint')} />}
      />
      <Group justify="space-between" mt="sm">
        <Title order={2}>{t('backfills')}</Title>
        {can('EXECUTE') && repeats && (
          <Button {...look} leftSection={<CalendarRange size={14} />} onClick={() => openBackfill({ project, flow })}>
            {t('backfill')}
          </Button>
        )}
      </Group>
      <BackfillTable project={project} flow={flow} />
    </Stack>
  );
}
