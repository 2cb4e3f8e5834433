import { expect, test } from 'vitest';
import { endOfDay, startOfDay } from './days';

test.each([
  ['2026-03-01', 'Asia/Shanghai', '2026-02-28T16:00:00.000Z', '2026-03-01T15:59:59.999Z'],
  ['2026-03-29', 'Europe/Berlin', '2026-03-28T23:00:00.000Z', '2026-03-29T21:59:59.999Z'],
])('%s in %s lasts from %s to %s', (day, zone, start, end) => {
  expect([startOfDay(day, zone), endOfDay(day, zone)]).toEqual([start, end]);
});

test('what is no day is passed on', () => {
  expect(startOfDay('2026-03-01T10:00:00Z', 'UTC')).toBe('2026-03-01T10:00:00Z');
  expect(endOfDay(undefined, 'UTC')).toBeUndefined();
});
