import { keepPreviousData } from '@tanstack/react-query';
import { api } from '@/api/client';
import type { Schemas } from '@/api/types';
import { useLive } from '@/live/useLive';
import { numbered, usePaging } from '@/parts/PagedTable';
import type { FlowName } from '../FlowPage';

export type Grid = Schemas['RunGrid'];
export type GridRun = Grid['runs'][number];

/** A hundred runs of the flow with the outcome of each job, the latest logical date first. */
export function useRunGrid({ project, flow }: FlowName) {
  const paging = usePaging(null, 100);
  const query = api.useQuery(
    'get',
    '/api/v1/runs/grid',
    { params: { query: { project, flow, ...numbered(paging) } } },
    { placeholderData: keepPreviousData },
  );
  useLive(query, { project, flow });
  return { query, paging };
}
