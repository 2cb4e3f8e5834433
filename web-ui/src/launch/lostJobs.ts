import type { Schemas } from '@/api/types';
import type { RunRequest } from './RunOptionsEditor';

/** A request without the nodes that the current version no longer has, which the server would refuse, and their paths. */
export function withoutLostJobs(request: RunRequest, graph: Schemas['FlowGraph']): [RunRequest, string[]] {
  const known = new Set(graph.nodes.map((node) => node.path));
  const disabled = request.disabled ?? [];
  const properties = Object.entries(request.nodeProperties ?? {});
  return [
    {
      ...request,
      disabled: disabled.filter((path) => known.has(path)),
      nodeProperties: Object.fromEntries(properties.filter(([path]) => known.has(path))),
    },
    [...new Set([...disabled, ...properties.map(([path]) => path)])].filter((path) => !known.has(path)),
  ];
}
