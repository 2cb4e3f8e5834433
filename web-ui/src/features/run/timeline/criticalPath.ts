import type { FlowNode, Hierarchy } from '@/graph/Hierarchy';
import { millisOf } from '@/time/format';

interface Timed extends FlowNode {
  startedAt?: string | null;
  endedAt?: string | null;
}

/** A node that still runs ends after all others. One that never started holds nothing up, but may lead to one that did. */
function endOf({ startedAt, endedAt }: Timed) {
  return endedAt ? millisOf(endedAt) : startedAt ? Infinity : -Infinity;
}

/** The jobs that decided when the run ended: the last to end, the last of those that it waited for, and so on back. */
export function criticalPath(flow: Hierarchy<Timed>) {
  // Of those that end at the same instant, one that something else waited for cannot have been the later.
  const isLater = (a: Timed, b: Timed) =>
    endOf(a) > endOf(b) || (endOf(a) === endOf(b) && flow.childrenOf(a).length < flow.childrenOf(b).length);
  const lastOf = (nodes: readonly Timed[]) =>
    nodes.reduce<Timed | undefined>((last, node) => (!last || isLater(node, last) ? node : last), undefined);
  const lastStartedIn = (container: string) => lastOf(flow.membersOf(container).filter((node) => node.startedAt));

  const path = new Set<string>();
  let node = lastStartedIn('');
  while (node) {
    const inner = lastStartedIn(node.path);
    if (!flow.isContainer(node) && node.startedAt) {
      path.add(node.path);
    }
    const awaited: (Timed | undefined)[] = flow.outwardFrom(node).map((each) => lastOf(flow.parentsOf(each)));
    node = inner ?? awaited.find(Boolean);
  }
  return path;
}
