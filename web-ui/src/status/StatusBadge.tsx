import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Status } from '@/api/types';
import classes from './StatusBadge.module.css';
import { looks, type Tone, useStatusName } from './statuses';

/** A badge for any other state, such as a schedule's or an executor's. */
export function ToneBadge({ tone, icon: Icon, children }: { tone: Tone; icon: LucideIcon; children: ReactNode }) {
  return (
    <span className={classes.badge} data-tone={tone}>
      <Icon size={13} strokeWidth={2.75} aria-hidden />
      {children}
    </span>
  );
}

/** The status of a run or a job. */
export function StatusBadge({ status }: { status: Status }) {
  return <ToneBadge {...looks[status]}>{useStatusName()(status)}</ToneBadge>;
}

/** A badge without its words, where there is little room. */
export function ToneIcon({ tone, icon: Icon, name }: { tone: Tone; icon: LucideIcon; name: string }) {
  return (
    <span className={classes.icon} data-tone={tone} role="img" aria-label={name} title={name}>
      <Icon size={12} strokeWidth={3} aria-hidden />
    </span>
  );
}

export function StatusIcon({ status }: { status: Status }) {
  return <ToneIcon {...looks[status]} name={useStatusName()(status)} />;
}
