export type Moment = string | number;
export type Precision = 'day' | 'minute' | 'second';

const formats = new Map<string, Intl.DateTimeFormat>();
const lengths = { day: 10, minute: 16, second: 19 };

export const millisOf = (moment: Moment) => new Date(moment).getTime();

/** The server writes a zone that is only an offset as `Z` or `GMT+08:00`, which browsers do not know. */
const knownAs = (zone: string) => (/^(Z|UT)$/.test(zone) ? 'UTC' : zone.replace(/^(GMT|UTC?)(?=[+-]\d\d:)/, ''));

/** `2026-03-01 14:05:09` in every language: it sorts, and cannot be misread. */
export function formatTime(moment: Moment, zone: string, precision: Precision = 'second') {
  const format =
    formats.get(zone) ??
    new Intl.DateTimeFormat('sv-SE', { timeZone: knownAs(zone), dateStyle: 'short', timeStyle: 'medium' });
  formats.set(zone, format);
  return format.format(new Date(moment)).slice(0, lengths[precision]);
}

/** The instant at which a zone's clocks show a time such as `2026-03-01T14:05`. */
export function momentOf(local: string, timeZone: string) {
  const wall = Date.parse(`${local}Z`);
  const offsetAt = (millis: number) => Date.parse(`${formatTime(millis, timeZone).replace(' ', 'T')}Z`) - millis;
  // The offset may change between the first guess and the instant itself. A year that is still being typed has none.
  return new Date(wall - (offsetAt(wall - (offsetAt(wall) || 0)) || 0)).toISOString();
}

export function formatWeekday(moment: Moment, zone: string, language: string) {
  return new Date(moment).toLocaleDateString(language, { timeZone: knownAs(zone), weekday: 'short' });
}

const units = [
  { name: 'day', millis: 86_400_000, en: 'd', zh: '天' },
  { name: 'hour', millis: 3_600_000, en: 'h', zh: '小时' },
  { name: 'minute', millis: 60_000, en: 'm', zh: '分' },
  { name: 'second', millis: 1000, en: 's', zh: '秒' },
] as const;

/** The two largest units, such as `1h 5m`, or `3.2s` and `40ms` for short times. */
export function formatDuration(millis: number, language: string) {
  const words = language.startsWith('zh') ? 'zh' : 'en';
  if (millis < 1000) {
    return `${Math.max(0, Math.floor(millis))}${words === 'zh' ? '毫秒' : 'ms'}`;
  }
  if (millis < 10_000) {
    return `${Math.floor(millis / 100) / 10}${units[3][words]}`;
  }
  let rest = millis;
  return units
    .filter((unit) => unit.millis <= millis)
    .slice(0, 2)
    .flatMap((unit) => {
      const count = Math.floor(rest / unit.millis);
      rest %= unit.millis;
      return count ? [`${count}${unit[words]}`] : [];
    })
    .join(' ');
}

/** Such as `5 minutes ago` for a negative distance, and `in 2 hours`. */
export function formatDistance(millis: number, language: string) {
  const unit = units.find((each) => each.millis <= Math.abs(millis)) ?? units[3];
  const format = new Intl.RelativeTimeFormat(language, { numeric: unit.name === 'second' ? 'auto' : 'always' });
  return format.format(Math.trunc(millis / unit.millis), unit.name);
}
