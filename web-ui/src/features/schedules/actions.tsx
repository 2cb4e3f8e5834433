import { ActionIcon, Button, Menu } from '@mantine/core';
import { CalendarRange, Ellipsis, type LucideIcon, Pause, Pencil, Play, Trash2, UserCheck } from 'lucide-react';
import { http } from '@/api/client';
import type { Schedule } from '@/api/types';
import { confirm } from '@/parts/dialogs';
import { useCan, useMe } from '@/session/access';
import { useOpenBackfill } from '../backfills/openBackfill';
import { useOpenEditor } from './editor/openEditor';
import { useText } from './texts';

interface Action {
  label: string;
  icon: LucideIcon;
  onClick: () => void;
}

interface Props {
  schedule: Schedule;
  onDeleted?: () => unknown;
}

/** What this user can do to the schedule in its present state. */
function useActions({ schedule, onDeleted }: Props) {
  const t = useText();
  const me = useMe();
  const openEditor = useOpenEditor();
  const openBackfill = useOpenBackfill();
  const { id, project, flow, name, owner, paused, status, source, timing } = schedule;
  const can = useCan(project);
  const params = { path: { id } };

  const asking = (
    action: 'pause' | 'resume' | 'takeOver' | 'delete',
    icon: LucideIcon,
    body: string,
    run: () => Promise<unknown>,
  ): Action => ({
    label: t(action),
    icon,
    onClick: () =>
      confirm({
        title: t(`${action}Title`, { name, flow }),
        body,
        action: t(action),
        danger: action === 'delete',
        run,
      }),
  });
  const post = (verb: 'pause' | 'resume' | 'take-over') => () =>
    http.POST(`/api/v1/schedules/{id}/${verb}`, { params });

  const pause = asking('pause', Pause, t('pauseBody'), post('pause'));
  const resume = asking('resume', Play, t(timing.catchup === 'ALL' ? 'resumeAllBody' : 'resumeBody'), post('resume'));
  const takeOver = asking('takeOver', UserCheck, t('takeOverBody', { owner }), post('take-over'));
  const edit = { label: t('edit'), icon: Pencil, onClick: () => openEditor(schedule.run, schedule) };
  const backfill = { label: t('backfill'), icon: CalendarRange, onClick: () => openBackfill({ project, flow, name }) };
  const remove = asking('delete', Trash2, t('deleteBody'), async () => {
    await http.DELETE('/api/v1/schedules/{id}', { params });
    await onDeleted?.();
  });

  const may = can('SCHEDULE');
  return [
    may && status !== 'ENDED' && (paused ? resume : pause),
    may && source === 'API' && edit,
    can('EXECUTE') && !timing.at && status !== 'BROKEN' && backfill,
    may && owner !== me.name && takeOver,
    // A file's schedule can be deleted only once its flow is gone, which suspends it.
    may && (source === 'API' || status === 'SUSPENDED') && remove,
  ].filter((action) => action !== false);
}

export function ScheduleButtons(props: Props) {
  return useActions(props).map(({ label, icon: Icon, onClick }) => (
    <Button key={label} variant="default" leftSection={<Icon size={15} />} onClick={onClick}>
      {label}
    </Button>
  ));
}

/** The same for a row of a table. */
export function ScheduleMenu({ schedule }: Props) {
  const t = useText();
  const actions = useActions({ schedule });
  return (
    actions.length > 0 && (
      <Menu position="bottom-end">
        <Menu.Target>
          <ActionIcon variant="default" aria-label={t('actionsOf', { name: schedule.name, flow: schedule.flow })}>
            <Ellipsis size={16} aria-hidden />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          {actions.map(({ label, icon: Icon, onClick }) => (
            <Menu.Item key={label} leftSection={<Icon size={15} />} onClick={onClick}>
              {label}
            </Menu.Item>
          ))}
        </Menu.Dropdown>
      </Menu>
    )
  );
}
