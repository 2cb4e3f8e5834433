import type { ReactNode } from 'react';
import classes from './Facts.module.css';

/** A row of labelled values, which wraps. Those without a value are left out. */
export function Facts({ facts }: { facts: [label: string, value: ReactNode][] }) {
  return (
    <dl className={classes.facts}>
      {facts
        .filter(([, value]) => value != null && value !== '' && value !== false)
        .map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd className="prose">{value}</dd>
          </div>
        ))}
    </dl>
  );
}
