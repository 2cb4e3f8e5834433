import { formatTime, momentOf } from './format';

export const dayMillis = 86_400_000;

const midnightOf = (day = '') => (/^\d{4}-\d\d-\d\d$/.test(day) ? Date.parse(day) : NaN);

/** The instant at which a day such as `2026-03-01` begins in a zone. Any other text is left for the server to judge. */
export function startOfDay(day: string | undefined, zone: string) {
  return Number.isNaN(midnightOf(day)) ? day : momentOf(`${day ?? ''}T00:00`, zone);
}

/** Its last millisecond. */
export function endOfDay(day: string | undefined, zone: string) {
  const next = midnightOf(day) + dayMillis;
  return Number.isNaN(next)
    ? day
    : new Date(Date.parse(momentOf(`${formatTime(next, 'UTC', 'day')}T00:00`, zone)) - 1).toISOString();
}
