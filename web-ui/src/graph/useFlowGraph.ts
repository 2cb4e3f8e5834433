import { api } from '@/api/client';

/** A flow as the project's current version defines it. */
export function useFlowGraph(project: string, flow: string) {
  return api.useQuery('get', '/api/v1/projects/{project}/flows/graph', {
    params: { path: { project }, query: { flow } },
  });
}
