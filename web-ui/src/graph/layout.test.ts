import { expect, test } from 'vitest';
import { Hierarchy } from './Hierarchy';
import { type Box, contains, layOut, overlap } from './layout';
import { sketch } from './sketch';

const nested = new Hierarchy(
  sketch('a', 'sub < a', 'sub:x', 'sub:y < x', 'sub:deep < x', 'sub:deep:p', 'sub:deep:q', 'b < a', 'c < sub b a'),
);

const numbered = (count: number, parents: (i: number) => number[]) =>
  new Hierarchy(sketch(...Array.from({ length: count }, (_, i) => [i, '<', ...(i ? parents(i) : [])].join(' '))));

test('members lie inside their container, and siblings apart', () => {
  const { boxes } = layOut(nested, () => true);
  const box = (path: string) => boxes.get(path) as Box;

  for (const { path, container } of nested.nodes) {
    expect(!container || contains(box(container), box(path)), path).toBe(true);
    const touched = nested.membersOf(container ?? '').filter((other) => overlap(box(other.path), box(path)));
    expect(touched.map((node) => node.path)).toEqual([path]);
  }
});

test('a folded flow is one box that keeps its links', () => {
  const { boxes, edges } = layOut(nested, (path) => path !== 'sub');

  expect([...boxes.keys()]).toEqual(['a', 'sub', 'b', 'c']);
  expect(edges.map(({ from, to }) => `${from.path}>${to.path}`)).toEqual(['a>sub', 'a>b', 'sub>c', 'b>c', 'a>c']);
});

test.each([
  ['chain', (i: number) => [i - 1]],
  ['fan', () => [0]],
  ['chain whose jobs all need the first', (i: number) => (i > 1 ? [0, i - 1] : [0])],
  ['tangle', (i: number) => [...new Set([((i * 7919) % 1009) % i, Math.floor(i / 2)])]],
])('in a 2,000-job %s every job comes after its parents', (_, parents) => {
  const flow = numbered(2000, parents);
  const { boxes, edges } = layOut(flow, () => true);

  expect(boxes.size).toBe(2000);
  expect(edges).toHaveLength(flow.nodes.flatMap((node) => node.dependsOn).length);
  const downward = edges.every(({ from, to }) => from.y + from.height < to.y);
  const rightward = edges.every(({ from, to }) => from.x + from.width < to.x);
  expect(downward || rightward).toBe(true);
});
