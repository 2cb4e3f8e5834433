import { api } from '@/api/client';

export function useRunNodes(id: number) {
  return api.useQuery('get', '/api/v1/runs/{id}/nodes', { params: { path: { id } } });
}
