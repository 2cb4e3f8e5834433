import { expect, test } from 'vitest';
import { formatDistance, formatDuration, formatTime, momentOf } from './format';

test('a time is shown in the chosen zone', () => {
  expect(formatTime('2026-03-01T16:05:09Z', 'Asia/Shanghai')).toBe('2026-03-02 00:05:09');
  expect(formatTime('2026-03-01T16:05:09Z', 'UTC', 'day')).toBe('2026-03-01');
});

test.each([
  [-5, '0ms'],
  [999.9, '999ms'],
  [3250, '3.2s'],
  [59_999, '59s'],
  [3_600_000, '1h'],
  [3_930_000, '1h 5m'],
  [90_000_000, '1d 1h'],
])('%d ms reads as %s', (millis, text) => {
  expect(formatDuration(millis, 'en')).toBe(text);
});

test('durations and distances are translated', () => {
  expect(formatDuration(65_000, 'zh-CN')).toBe('1分 5秒');
  expect(formatDistance(-300_000, 'zh-CN')).toBe('5分钟前');
  expect(formatDistance(7_300_000, 'en')).toBe('in 2 hours');
});

test("a zone's time is turned into an instant, also just before its clocks change", () => {
  expect(momentOf('2026-07-01T00:30', 'Asia/Shanghai')).toBe('2026-06-30T16:30:00.000Z');
  expect(momentOf('2026-03-29T01:30', 'Europe/Berlin')).toBe('2026-03-29T00:30:00.000Z');
});
