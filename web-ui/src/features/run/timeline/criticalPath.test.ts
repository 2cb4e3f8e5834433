import { expect, test } from 'vitest';
import { Hierarchy } from '@/graph/Hierarchy';
import { sketch } from '@/graph/sketch';
import { criticalPath } from './criticalPath';

function pathOf(seconds: Record<string, [start?: number, end?: number]>) {
  const time = (second?: number) => (second === undefined ? null : new Date(second * 1000).toISOString());
  const spans = Object.values(seconds);
  const nodes = sketch(...Object.keys(seconds)).map((node, index) => ({
    ...node,
    startedAt: time(spans[index]?.[0]),
    endedAt: time(spans[index]?.[1]),
  }));
  return [...criticalPath(new Hierarchy(nodes))].reverse();
}

test('it goes through the slower branch, and through an embedded flow', () => {
  expect(
    pathOf({
      a: [0, 1],
      'quick < a': [1, 2],
      'sub < a': [1, 9],
      'sub:x': [1, 3],
      'sub:y': [1, 8],
      'sub:z < x y': [8, 9],
      'end < quick sub': [9, 10],
    }),
  ).toEqual(['a', 'sub:y', 'sub:z', 'end']);
});

test('in a live run it leads to the job that still runs', () => {
  expect(pathOf({ a: [0, 1], 'slow < a': [1], 'done < a': [1, 5], 'end < slow done': [] })).toEqual(['a', 'slow']);
});

test('it passes a job that was skipped', () => {
  expect(pathOf({ a: [0, 4], 'off < a': [undefined, 4], 'end < off': [4, 5] })).toEqual(['a', 'end']);
});
