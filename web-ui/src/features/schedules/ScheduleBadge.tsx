import { CalendarCheck, CalendarOff, CircleSlash, type LucideIcon, Pause, TriangleAlert } from 'lucide-react';
import type { Schedule } from '@/api/types';
import { ToneBadge, ToneIcon } from '@/status/StatusBadge';
import type { Tone } from '@/status/statuses';
import { useText } from './texts';

export const scheduleLooks: Record<Schedule['status'], { tone: Tone; icon: LucideIcon }> = {
  ACTIVE: { tone: 'good', icon: CalendarCheck },
  PAUSED: { tone: 'warning', icon: Pause },
  SUSPENDED: { tone: 'bad', icon: CircleSlash },
  BROKEN: { tone: 'bad', icon: TriangleAlert },
  ENDED: { tone: 'neutral', icon: CalendarOff },
};

export function ScheduleBadge({ status }: Pick<Schedule, 'status'>) {
  return <ToneBadge {...scheduleLooks[status]}>{useText()(status)}</ToneBadge>;
}

export function ScheduleIcon({ status }: Pick<Schedule, 'status'>) {
  return <ToneIcon {...scheduleLooks[status]} name={useText()(status)} />;
}
