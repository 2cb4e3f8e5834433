import { api } from '@/api/client';

export function useFlowSchedules(project: string, flow: string) {
  return api.useQuery('get', '/api/v1/schedules', { params: { query: { project, flow, limit: 1000 } } });
}
