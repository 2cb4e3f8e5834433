import { Group, Stack } from '@mantine/core';
import { api } from '@/api/client';
import type { Run, RunNode } from '@/api/types';
import { useLive } from '@/live/useLive';
import { Reason } from '@/status/Reason';
import { millisOf } from '@/time/format';
import { useNow } from '@/time/useNow';
import { Decision } from './actions/Decision';
import { JobLink } from './JobLink';
import type { RunFlow } from './selection';
import { useText } from './texts';

const mostShown = 3;
/** Every job is queued for an instant. Listing those would make the page jump. */
const shortestHold = 3000;

/** A job's stored reason says what it needs. The scheduler can also say what stands in its way just now. */
export function useReasons(run: Run, jobs: RunNode[]) {
  const enabled = jobs.some((job) => job.status === 'QUEUED');
  const queued = api.useQuery('get', '/api/v1/runs/{id}/queued', { params: { path: { id: run.id } } }, { enabled });
  useLive(queued, { run: run.id });
  return (job: RunNode) =>
    (job.status === 'QUEUED' && queued.data?.find((each) => each.job === job.path)?.reason) || job.reason;
}

/** The jobs that are held up, and why. Those that wait for a person come first, and are never left out. */
export function Waits({ run, flow }: { run: Run; flow: RunFlow }) {
  const t = useText();
  const withReason = flow
    .jobs()
    .filter(({ status, reason }) => reason && (status === 'QUEUED' || status === 'RUNNING'));
  const now = useNow(withReason.length > 0);
  const held = withReason.filter(
    ({ type, updatedAt }) => type === 'wait' || now - millisOf(updatedAt ?? 0) > shortestHold,
  );
  const reasonOf = useReasons(run, held);
  const approvals = api.useQuery(
    'get',
    '/api/v1/approvals',
    { params: { query: { project: run.project, limit: 1000 } } },
    { enabled: held.some((job) => job.type === 'wait') },
  );
  useLive(approvals, { run: run.id });
  if (held.length === 0) {
    return null;
  }

  const asked = new Map(approvals.data?.items.filter((each) => each.run === run.id).map((each) => [each.job, each]));
  const others = held.filter((job) => !asked.has(job.path));
  return (
    <Reason tone="waiting">
      <Stack gap={4} role="group" aria-label={t('waits')}>
        {[...held.filter((job) => asked.has(job.path)), ...others.slice(0, mostShown)].map((job) => {
          const approval = asked.get(job.path);
          return (
            <Group key={job.path} gap="4px 12px">
              <div>
                <JobLink path={job.path} /> {reasonOf(job)}
              </div>
              {approval && <Decision approval={approval} />}
            </Group>
          );
        })}
        {others.length > mostShown && t('moreWaits', { count: others.length - mostShown })}
      </Stack>
    </Reason>
  );
}
