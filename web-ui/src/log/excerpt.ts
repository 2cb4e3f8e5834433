import type { Schemas } from '@/api/types';

export type LogRange = Schemas['LogRange'];
export type ReadLog = (offset: number, length: number) => Promise<LogRange>;

/** The part of a log that is in memory. It slides over the log, so a gigabyte costs no more than a megabyte. */
export interface Excerpt {
  /** They adjoin. */
  ranges: LogRange[];
  start: number;
  end: number;
  /** Of the whole log, when it was last read. */
  size: number;
  state: LogRange['state'];
}

export const step = 64 * 1024;
export const mostBytes = 6 * step;

export const endOf = (range: LogRange) => range.offset + range.length;

function excerptOf(ranges: LogRange[], { offset, size, state }: LogRange): Excerpt {
  const last = ranges.at(-1);
  return { ranges, start: ranges[0]?.offset ?? offset, end: last ? endOf(last) : offset, size, state };
}

/** An offset as an address gives it. */
export const offsetIn = (text: string | undefined) => (/^\d{1,15}$/.test(text ?? '') ? Number(text) : undefined);

/** An offset past the end gives the end. */
export async function around(read: ReadLog, offset: number): Promise<Excerpt> {
  const range = await read(Math.max(0, offset - step), 2 * step);
  return offset > range.size ? around(read, range.size) : excerptOf([range], range);
}

export async function lastPart(read: ReadLog) {
  const range = await read(0, step);
  return range.size > step ? around(read, range.size) : excerptOf([range], range);
}

export async function withEarlier(read: ReadLog, { ranges, start }: Excerpt) {
  const from = Math.max(0, start - step);
  const range = await read(from, start - from);
  return excerptOf([range, ...ranges.filter((each) => endOf(each) - range.offset <= mostBytes)], range);
}

export async function withLater(read: ReadLog, excerpt: Excerpt) {
  const range = await read(excerpt.end, step);
  if (range.length === 0) {
    return range.size === excerpt.size && range.state === excerpt.state ? excerpt : excerptOf(excerpt.ranges, range);
  }
  return excerptOf([...excerpt.ranges.filter((each) => endOf(range) - each.offset <= mostBytes), range], range);
}

/** For following a log: one that grows faster than anybody reads is skipped to its end. */
export async function withNewest(read: ReadLog, excerpt: Excerpt) {
  const later = await withLater(read, excerpt);
  return later.size - later.end > step ? around(read, later.size) : later;
}
