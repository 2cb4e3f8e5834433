/** A job or an embedded flow, as both a flow's graph and a run's nodes give it. */
export interface FlowNode {
  path: string;
  name: string;
  container?: string | null;
  type: string;
  dependsOn: string[];
}

function append<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value) {
  const list = lists.get(key) ?? [];
  list.push(value);
  lists.set(key, list);
}

/** How a flow's nodes relate. Dependencies only ever join nodes of the same container; the top one's path is ''. */
export class Hierarchy<Node extends FlowNode = FlowNode> {
  /** Each container before its members. */
  readonly nodes: readonly Node[];
  private readonly byPath: Map<string, Node>;
  private readonly members = new Map<string, Node[]>();
  private readonly parents = new Map<Node, Node[]>();
  private readonly children = new Map<Node, Node[]>();
  private orderedJobs: Node[] | undefined;

  constructor(nodes: readonly Node[]) {
    this.nodes = nodes;
    this.byPath = new Map(nodes.map((node) => [node.path, node]));
    nodes.forEach((node) => append(this.members, node.container ?? '', node));
    for (const siblings of this.members.values()) {
      const byName = new Map(siblings.map((node) => [node.name, node]));
      for (const node of siblings) {
        for (const parent of node.dependsOn.flatMap((name) => byName.get(name) ?? [])) {
          append(this.parents, node, parent);
          append(this.children, parent, node);
        }
      }
    }
  }

  get(path: string | null | undefined) {
    return this.byPath.get(path ?? '');
  }

  membersOf(path: string) {
    return this.members.get(path) ?? [];
  }

  isContainer(node: Node) {
    return this.members.has(node.path);
  }

  /** All but the containers, in an order in which they could run. */
  jobs(): readonly Node[] {
    return (this.orderedJobs ??= this.findJobs());
  }

  parentsOf(node: Node) {
    return this.parents.get(node) ?? [];
  }

  childrenOf(node: Node) {
    return this.children.get(node) ?? [];
  }

  /** The node, then the containers around it from the inside out. */
  outwardFrom(node: Node) {
    const chain = [];
    for (let each: Node | undefined = node; each; each = this.get(each.container)) {
      chain.push(each);
    }
    return chain;
  }

  /** All that runs before it, which includes what runs before the containers around it. */
  ancestorsOf(node: Node) {
    return this.reach(node, this.parents);
  }

  descendantsOf(node: Node) {
    return this.reach(node, this.children);
  }

  /** A container's members in an order in which they could run, each with the length of the longest way to it. */
  depthsIn(path: string) {
    const siblings = this.membersOf(path);
    const awaited = new Map(siblings.map((node) => [node, this.parentsOf(node).length]));
    const depths = new Map(siblings.filter((node) => !awaited.get(node)).map((node) => [node, 0]));
    // Entries come in by depth, so the parent that is seen last is the deepest.
    for (const [node, depth] of depths) {
      for (const child of this.childrenOf(node)) {
        awaited.set(child, (awaited.get(child) ?? 0) - 1);
        if (!awaited.get(child)) {
          depths.set(child, depth + 1);
        }
      }
    }
    return depths;
  }

  private findJobs() {
    const jobs = [];
    const ahead = [...this.depthsIn('').keys()].reverse();
    for (let node = ahead.pop(); node; node = ahead.pop()) {
      if (this.isContainer(node)) {
        [...this.depthsIn(node.path).keys()].reverse().forEach((member) => ahead.push(member));
      } else {
        jobs.push(node);
      }
    }
    return jobs;
  }

  private reach(node: Node, links: Map<Node, Node[]>) {
    const found = new Set(this.outwardFrom(node).flatMap((each) => links.get(each) ?? []));
    for (const each of found) {
      links.get(each)?.forEach((next) => found.add(next));
    }
    return [...found];
  }
}
