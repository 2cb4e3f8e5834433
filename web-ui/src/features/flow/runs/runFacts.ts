import type { Run } from '@/api/types';
import { formatTime, millisOf } from '@/time/format';

/** Null until it has ended. */
export function millisTaken({ startedAt, endedAt }: Run) {
  return startedAt && endedAt ? millisOf(endedAt) - millisOf(startedAt) : null;
}

/** Short names for the runs' logical dates. They have the time of day only if some day has several runs. */
export function dateLabels(runs: Run[]) {
  const times = runs.map(({ dates }) => formatTime(dates.date, dates.zone, 'minute'));
  const daily = new Set(times.map((time) => time.slice(0, 10))).size === new Set(times).size;
  return times.map((time) => time.slice(5, daily ? 10 : undefined));
}

export function median(values: number[]) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}
