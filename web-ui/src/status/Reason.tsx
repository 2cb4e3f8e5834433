import type { ReactNode } from 'react';
import classes from './StatusBadge.module.css';
import type { Tone } from './statuses';

/** Why something waits or failed, in the colour of its status. */
export function Reason({ tone, children }: { tone: Tone; children: ReactNode }) {
  return (
    <div className={classes.reason} data-tone={tone}>
      {children}
    </div>
  );
}
