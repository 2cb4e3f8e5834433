import { useLanguage } from '@/text/defineTexts';
import { formatDistance, formatDuration, formatTime, millisOf, type Moment, type Precision } from './format';
import { useNow } from './useNow';
import { placeOf, useZone } from './zone';

type Maybe = Moment | null | undefined;

const nothing = '–';

/** A time in the user's zone, or in `zone`. */
export function Time({ value, precision, zone }: { value: Maybe; precision?: Precision; zone?: string }) {
  const chosen = useZone();
  if (value == null) {
    return nothing;
  }
  return (
    <time dateTime={new Date(value).toISOString()} title={`${formatTime(value, zone ?? chosen)} ${zone ?? chosen}`}>
      {formatTime(value, zone ?? chosen, precision)}
    </time>
  );
}

/** How long ago or how soon, with the time itself on hover. */
export function RelativeTime({ value }: { value: Maybe }) {
  const zone = useZone();
  const language = useLanguage();
  const now = useNow(value != null);
  if (value == null) {
    return nothing;
  }
  return (
    <time dateTime={new Date(value).toISOString()} title={`${formatTime(value, zone)} ${zone}`}>
      {formatDistance(millisOf(value) - now, language)}
    </time>
  );
}

/** The time between two moments. It counts up while there is no end. */
export function Duration({ from, to }: { from: Maybe; to: Maybe }) {
  const language = useLanguage();
  const now = useNow(from != null && to == null);
  if (from == null) {
    return nothing;
  }
  return <span className="figure">{formatDuration(millisOf(to ?? now) - millisOf(from), language)}</span>;
}

/** A run's logical date, in its schedule's zone: in another, the run for the 2nd could read as the 1st. */
export function LogicalDate({ dates: { date, zone } }: { dates: { date: string; zone: string } }) {
  const time = formatTime(date, zone, 'minute');
  const readsOtherwise = time !== formatTime(date, useZone(), 'minute');
  return (
    <time dateTime={date} title={`${formatTime(date, zone)} ${zone}`}>
      {time.endsWith(' 00:00') ? time.slice(0, 10) : readsOtherwise ? `${time} ${placeOf(zone)}` : time}
    </time>
  );
}
