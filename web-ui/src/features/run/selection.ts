import { useCallback } from 'react';
import type { RunNode } from '@/api/types';
import type { Hierarchy } from '@/graph/Hierarchy';
import { useChangeSearch } from '@/parts/useSearchParam';
import { millisOf } from '@/time/format';

export type RunFlow = Hierarchy<RunNode>;

/** Opens a job's panel on its latest attempt, or with no path closes the panel. */
export function useSelectJob() {
  const change = useChangeSearch();
  return useCallback((job?: string) => change({ job, attempt: null, at: null, find: null }), [change]);
}

/** The job that failed first, which is most often the cause of the others. */
export function firstFailure(flow: RunFlow) {
  const failed = flow.jobs().filter((job) => job.status === 'FAILED');
  return failed.sort((a, b) => millisOf(a.endedAt ?? 0) - millisOf(b.endedAt ?? 0))[0];
}
