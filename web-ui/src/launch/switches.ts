import type { FlowNode, Hierarchy } from '@/graph/Hierarchy';

/** A node is off if it, or a container around it, is among the disabled. */
export function isOff(flow: Hierarchy, disabled: ReadonlySet<string>, node: FlowNode) {
  return flow.outwardFrom(node).some(({ path }) => disabled.has(path));
}

export function switchedOff(disabled: ReadonlySet<string>, nodes: FlowNode[]) {
  return new Set([...disabled, ...nodes.map((node) => node.path)]);
}

/** Switches nodes on with all that is in them. What else was off through a container around them stays off. */
export function switchedOn(flow: Hierarchy, disabled: ReadonlySet<string>, nodes: FlowNode[]) {
  const off = new Set(disabled);
  for (const node of nodes) {
    for (const container of flow.outwardFrom(node).slice(1).reverse()) {
      if (off.delete(container.path)) {
        flow.membersOf(container.path).forEach((member) => off.add(member.path));
      }
    }
  }
  const on = new Set(nodes.map((node) => node.path));
  return new Set(flow.nodes.filter((node) => off.has(node.path) && !isOff(flow, on, node)).map((node) => node.path));
}

export function allOffBut(flow: Hierarchy, node: FlowNode) {
  return switchedOn(flow, switchedOff(new Set(), flow.membersOf('')), [node]);
}
