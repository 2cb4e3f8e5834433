import { expect, test } from 'vitest';
import { around, lastPart, mostBytes, type ReadLog, withEarlier, withLater, withNewest } from './excerpt';
import { linesOf } from './lines';

const range = (text: string, offset: number, length = Buffer.byteLength(text)) =>
  ({ text, offset, length, size: offset + length, state: 'COMPLETE' }) as const;

/** A log of any size, whose 16-byte lines each hold their own offset. */
function numberedLog(log: { size: number }): ReadLog {
  return (offset, length) => {
    const end = Math.max(offset, Math.min(log.size, offset + length));
    let text = '';
    for (let at = offset - (offset % 16); at < end; at += 16) {
      text += `${String(at).padStart(15)}\n`;
    }
    return Promise.resolve({ ...range(text.slice(offset % 16, (offset % 16) + end - offset), offset), size: log.size });
  };
}

test('scrolling through a gigabyte keeps little in memory and loses no line', async () => {
  const read = numberedLog({ size: 2 ** 30 });
  let excerpt = await around(read, 2 ** 29 + 5);

  for (const move of [withEarlier, withLater]) {
    for (let i = 0; i < 8; i++) {
      excerpt = await move(read, excerpt);
    }
    const whole = linesOf(excerpt.ranges).slice(1, -1);
    expect(excerpt.end - excerpt.start).toBeLessThanOrEqual(mostBytes);
    expect(whole).toHaveLength((excerpt.end - excerpt.start) / 16 - 1);
    expect(whole.filter(({ offset, text }) => Number(text) !== offset)).toEqual([]);
  }
});

test('following adds what is new, and skips to the end of a flood', async () => {
  const log = { size: 32 };
  const read = numberedLog(log);
  const first = await lastPart(read);
  expect(await withNewest(read, first)).toBe(first);

  log.size = 64;
  const second = await withNewest(read, first);
  expect(second).toMatchObject({ start: 0, end: 64 });

  log.size = 2 ** 30;
  expect(await withNewest(read, second)).toMatchObject({ end: 2 ** 30 });
});

test('a link past the end of a log shows its end', async () => {
  expect(await around(numberedLog({ size: 32 }), 2 ** 30)).toMatchObject({ start: 0, end: 32 });
});

test('offsets count bytes, also of text that is not UTF-8', () => {
  expect(linesOf([range('你好\r\n\nx', 10)])).toEqual([
    { offset: 10, text: '你好' },
    { offset: 18, text: '' },
    { offset: 19, text: 'x' },
  ]);
  expect(linesOf([range('caf\ufffd\nx', 0, 6)])[1]).toEqual({ offset: 5, text: 'x' });
});

test('a colour lasts until it is reset, and a progress bar shows its last state', () => {
  const texts = linesOf([range('\x1b[31ma\nb\x1b[0m\n10%\r100%\r\n', 0)]).map((line) => line.text);

  expect(texts).toEqual(['\x1b[31ma', '\x1b[31mb\x1b[0m', '100%']);
});

test('an endless line is cut into pieces', () => {
  expect(linesOf([range('x'.repeat(9000), 0)]).map((line) => line.offset)).toEqual([0, 4000, 8000]);
});
