import {
  coordCenter,
  coordSimplex,
  decrossDfs,
  decrossTwoLayer,
  graph,
  type GraphNode,
  layeringLongestPath,
  type MutGraphNode,
  sugiyama,
} from 'd3-dag';
import type { FlowNode, Hierarchy } from './Hierarchy';

/** Across the layers, then along the way that work flows. */
export type Point = readonly [across: number, along: number];

export interface Layers {
  size: Point;
  centres: Map<FlowNode, Point>;
  /** `via` has the points at which a link leaves and enters layers. It bends only between them, clear of all nodes. */
  links: { from: FlowNode; to: FlowNode; via: Point[] }[];
}

const gap: Point = [14, 44];

/** The layout works on a point for each node, and for each layer that a link passes. */
const mostPointsToPolish = 200;
const mostPointsToRoute = 4000;

/** Nodes with no links between them, such as the items of a `forEach`, make a block and not one long row. */
function inBlock(nodes: FlowNode[], sizeOf: (node: FlowNode) => Point): Layers {
  const largest = (axis: 0 | 1) => nodes.reduce((most, node) => Math.max(most, sizeOf(node)[axis]), 0) + gap[0];
  const [across, along] = [largest(0), largest(1)];
  const perRow = Math.min(nodes.length, Math.max(4, Math.ceil(Math.sqrt((nodes.length * along) / across))));
  const centre = (index: number, step: number) => index * step + (step - gap[0]) / 2;
  return {
    size: [perRow * across - gap[0], Math.ceil(nodes.length / perRow) * along - gap[0]],
    centres: new Map(
      nodes.map((node, i) => [node, [centre(i % perRow, across), centre(Math.floor(i / perRow), along)]]),
    ),
    links: [],
  };
}

/** Places the members of one container. The larger it is, the less is spent on beauty, so that time stays linear. */
export function inLayers(flow: Hierarchy, container: string, sizeOf: (node: FlowNode) => Point): Layers {
  const nodes = flow.membersOf(container);
  const depths = flow.depthsIn(container);
  const depthOf = (node: FlowNode) => depths.get(node) ?? 0;
  const links = nodes.flatMap((to) =>
    flow.parentsOf(to).map((from) => ({ from, to, passed: depthOf(to) - depthOf(from) - 1 })),
  );
  if (links.length === 0) {
    return inBlock(nodes, sizeOf);
  }

  const points = links.reduce((sum, link) => sum + link.passed, nodes.length);
  const dag = graph<FlowNode, undefined>();
  const placed = new Map(nodes.map((node) => [node, dag.node(node)]));
  const at = (node: FlowNode) => placed.get(node) as MutGraphNode<FlowNode, undefined>;
  const routes = links.map(({ from, to, passed }) =>
    passed === 0 || points <= mostPointsToRoute ? dag.link(at(from), at(to)) : undefined,
  );

  const layout = sugiyama()
    .nodeSize(({ data }: GraphNode<FlowNode>) => sizeOf(data))
    .gap(gap);
  const { width, height } =
    points <= mostPointsToPolish && links.length <= 2 * mostPointsToPolish
      ? layout.decross(decrossTwoLayer()).coord(coordSimplex())(dag)
      : layout.layering(layeringLongestPath()).decross(decrossDfs()).coord(coordCenter())(dag);

  const halfDepths = new Map<number, number>();
  for (const [node, { y }] of placed) {
    halfDepths.set(y, Math.max(halfDepths.get(y) ?? 0, sizeOf(node)[1] / 2));
  }
  const through = ([x, y]: Point) => [-1, 1].map((side): Point => [x, y + side * (halfDepths.get(y) ?? 0)]);
  const centreOf = (node: FlowNode): Point => [at(node).x, at(node).y];
  return {
    size: [width, height],
    centres: new Map(nodes.map((node) => [node, centreOf(node)])),
    links: links.map(({ from, to }, index) => {
      const centres: Point[] = routes[index]?.points ?? [centreOf(from), centreOf(to)];
      return { from, to, via: centres.flatMap(through).slice(1, -1) };
    }),
  };
}
