import { expect, test } from 'vitest';
import { type FlowNode, Hierarchy } from '@/graph/Hierarchy';
import { sketch } from '@/graph/sketch';
import { allOffBut, switchedOff, switchedOn } from './switches';

const flow = new Hierarchy(sketch('a', 'sub < a', 'sub:x', 'sub:y < x', 'sub:z < y', 'aside < a', 'end < sub'));
const node = (path: string) => flow.get(path) as FlowNode;
const none = new Set<string>();

test('ancestors and descendants reach out of an embedded flow', () => {
  expect(switchedOff(none, flow.ancestorsOf(node('sub:y')))).toEqual(new Set(['a', 'sub:x']));
  expect(switchedOff(none, flow.descendantsOf(node('sub:y')))).toEqual(new Set(['sub:z', 'end']));
});

test('switching on one job of a disabled flow leaves its other jobs off', () => {
  expect(switchedOn(flow, new Set(['sub']), [node('sub:y')])).toEqual(new Set(['sub:x', 'sub:z']));
});

test('switching on a flow switches on what is in it', () => {
  expect(switchedOn(flow, new Set(['a', 'sub:x']), [node('sub')])).toEqual(new Set(['a']));
});

test('one job can be run alone', () => {
  expect(allOffBut(flow, node('sub:y'))).toEqual(new Set(['a', 'sub:x', 'sub:z', 'aside', 'end']));
});
