import { api } from '@/api/client';
import type { RunNode } from '@/api/types';

/** The server gives a node that was passed over a start, equal to its end. Here it has none, as it never ran. */
function withTrueStarts(nodes: RunNode[]) {
  const neverRan = ({ status, startedAt, endedAt }: RunNode) =>
    (status === 'CANCELLED' || status === 'SKIPPED') && startedAt === endedAt;
  return nodes.map((node) => (neverRan(node) ? { ...node, startedAt: null } : node));
}

export function useRunNodes(id: number) {
  return api.useQuery('get', '/api/v1/runs/{id}/nodes', { params: { path: { id } } }, { select: withTrueStarts });
}
