import type { FlowNode, Hierarchy } from './Hierarchy';
import { inLayers, type Layers, type Point } from './layers';

export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Box extends Rect {
  path: string;
  /** Whether it is a container that shows its members. */
  open: boolean;
}

export interface Edge {
  from: Box;
  to: Box;
  /** SVG path data. */
  line: string;
  head: string;
}

export interface Layout {
  width: number;
  height: number;
  /** Each container before its members. */
  boxes: Map<string, Box>;
  edges: Edge[];
}

const nodeHeight = 46;
const padding = 16;
const headLength = 7;

/** A Chinese character takes the room of two letters. */
function widthFor(node: FlowNode) {
  const letters = node.name.replace(/[^\p{Script=Latin}\p{ASCII}]/gu, '  ').length;
  return Math.min(280, Math.max(160, 62 + letters * 7.6));
}

/** A wide flow reads better from left to right, where its jobs stack like a list. Folding never changes the choice. */
function runsSideways(flow: Hierarchy) {
  const widths: number[] = [];
  for (const depth of flow.depthsIn('').values()) {
    widths[depth] = (widths[depth] ?? 0) + 1;
  }
  return widths.some((width) => width > Math.max(4, widths.length));
}

function edgeBetween(from: Box, to: Box, via: Point[], sideways: boolean): Edge {
  const exit: Point = sideways
    ? [from.y + from.height / 2, from.x + from.width]
    : [from.x + from.width / 2, from.y + from.height];
  const [across, along] = sideways ? [to.y + to.height / 2, to.x] : [to.x + to.width / 2, to.y];
  const xy = (...point: Point) => (sideways ? point.toReversed() : point).map((value) => value.toFixed(1)).join();

  let line = `M${xy(...exit)}`;
  let last = exit;
  const base = along - headLength;
  for (const next of [...via, [across, base] as const].map(([x, y]): Point => [x, Math.min(y, base)])) {
    const middle = (last[1] + next[1]) / 2;
    line += `C${xy(last[0], middle)} ${xy(next[0], middle)} ${xy(...next)}`;
    last = next;
  }
  return { from, to, line, head: `M${xy(across, along)}L${xy(across - 4, base)}L${xy(across + 4, base)}Z` };
}

/** The nodes that show when only these containers are open. */
export function shownNodes(flow: Hierarchy, isOpen: (path: string) => boolean) {
  const open = new Set(['']);
  return flow.nodes.filter((node) => {
    const shown = open.has(node.container ?? '');
    if (shown && flow.isContainer(node) && isOpen(node.path)) {
      open.add(node.path);
    }
    return shown;
  });
}

/** Each open container is laid out on its own, innermost first, and is then one large node of the container around it. */
export function layOut(flow: Hierarchy, isOpen: (path: string) => boolean): Layout {
  const sideways = runsSideways(flow);
  // Turns (x, y) into (across, along), and back.
  const turn = (a: number, b: number): Point => (sideways ? [b, a] : [a, b]);
  const opened = shownNodes(flow, isOpen).filter((node) => flow.isContainer(node) && isOpen(node.path));
  const containers = ['', ...opened.map((node) => node.path)];

  const insides = new Map<string, Layers>();
  function extentOf(node: FlowNode) {
    const inside = insides.get(node.path);
    const header = widthFor(node) + (flow.isContainer(node) ? 30 : 0);
    const [width, height] = inside ? turn(...inside.size) : [0, 0];
    return { width: Math.max(header, width + 2 * padding), height: nodeHeight + (inside ? height + padding : 0) };
  }
  function sizeOf(node: FlowNode) {
    const { width, height } = extentOf(node);
    return turn(width, height);
  }
  containers.toReversed().forEach((path) => insides.set(path, inLayers(flow, path, sizeOf)));

  const boxes = new Map<string, Box>();
  const edges: Edge[] = [];
  for (const path of containers) {
    const { size, centres, links } = insides.get(path) as Layers;
    const frame = boxes.get(path);
    const [left, top] = frame ? [frame.x + (frame.width - turn(...size)[0]) / 2, frame.y + nodeHeight] : [0, 0];
    for (const [node, centre] of centres) {
      const [x, y] = turn(...centre);
      const { width, height } = extentOf(node);
      const open = insides.has(node.path);
      boxes.set(node.path, { path: node.path, open, x: left + x - width / 2, y: top + y - height / 2, width, height });
    }
    const origin = turn(left, top);
    for (const { from, to, via } of links) {
      const shifted = via.map(([across, along]): Point => [origin[0] + across, origin[1] + along]);
      edges.push(edgeBetween(boxes.get(from.path) as Box, boxes.get(to.path) as Box, shifted, sideways));
    }
  }
  const [width, height] = turn(...(insides.get('') as Layers).size);
  return { width, height, boxes, edges };
}

export function overlap(a: Rect, b: Rect) {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

export function contains(outer: Rect, inner: Rect) {
  return (
    outer.x <= inner.x &&
    outer.y <= inner.y &&
    outer.x + outer.width >= inner.x + inner.width &&
    outer.y + outer.height >= inner.y + inner.height
  );
}
