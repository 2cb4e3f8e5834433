import {
  Ban,
  Check,
  CheckCheck,
  ChevronsRight,
  CircleDashed,
  Clock,
  Hourglass,
  type LucideIcon,
  Pause,
  Play,
  PowerOff,
  Square,
  TriangleAlert,
  X,
} from 'lucide-react';
import type { Status } from '@/api/types';
import { defineTexts } from '@/text/defineTexts';

/** Set `data-tone` on an element, and its styles may use `--tone` (text), `--tone-soft` (ground) and `--tone-solid`. */
export type Tone = 'good' | 'active' | 'bad' | 'warning' | 'waiting' | 'neutral';

/** Each status has a shape of its own, so colour is never the only sign. */
export const looks: Record<Status, { tone: Tone; icon: LucideIcon }> = {
  READY: { tone: 'neutral', icon: CircleDashed },
  DISABLED: { tone: 'neutral', icon: PowerOff },
  QUEUED: { tone: 'waiting', icon: Clock },
  RUNNING: { tone: 'active', icon: Play },
  PAUSED: { tone: 'warning', icon: Pause },
  FAILED_FINISHING: { tone: 'bad', icon: TriangleAlert },
  KILLING: { tone: 'warning', icon: Hourglass },
  SUCCEEDED: { tone: 'good', icon: Check },
  FAILED_SUCCEEDED: { tone: 'warning', icon: CheckCheck },
  SKIPPED: { tone: 'neutral', icon: ChevronsRight },
  FAILED: { tone: 'bad', icon: X },
  KILLED: { tone: 'bad', icon: Square },
  CANCELLED: { tone: 'neutral', icon: Ban },
};

export const statuses = Object.keys(looks) as Status[];

export const isGood = (status: Status) => ['SUCCEEDED', 'FAILED_SUCCEEDED', 'SKIPPED'].includes(status);
export const isBad = (status: Status) => ['FAILED', 'KILLED', 'CANCELLED'].includes(status);
export const isFinal = (status: Status) => isGood(status) || isBad(status);

export const useStatusName = defineTexts({
  READY: { en: 'Not reached', zh: '未开始' },
  DISABLED: { en: 'Switched off', zh: '已禁用' },
  QUEUED: { en: 'Queued', zh: '排队中' },
  RUNNING: { en: 'Running', zh: '运行中' },
  PAUSED: { en: 'Paused', zh: '已暂停' },
  FAILED_FINISHING: { en: 'Failing', zh: '失败收尾中' },
  KILLING: { en: 'Being killed', zh: '终止中' },
  SUCCEEDED: { en: 'Succeeded', zh: '成功' },
  FAILED_SUCCEEDED: { en: 'Failure ignored', zh: '已忽略失败' },
  SKIPPED: { en: 'Skipped', zh: '已跳过' },
  FAILED: { en: 'Failed', zh: '失败' },
  KILLED: { en: 'Killed', zh: '已终止' },
  CANCELLED: { en: 'Cancelled', zh: '已取消' },
});
