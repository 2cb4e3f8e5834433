import { Group, Stack, Text } from '@mantine/core';
import { api } from '@/api/client';
import type { RunNode, Schemas, Status } from '@/api/types';
import { Hierarchy } from '@/graph/Hierarchy';
import { useLive } from '@/live/useLive';
import { Loaded } from '@/parts/Loaded';
import { StatusIcon } from '@/status/StatusBadge';
import { useRunNodes } from '../useRunNodes';
import { useText } from './texts';

const mostShown = 24;

export type Effect = [what: string, touches: (job: RunNode) => boolean];

export const having =
  (...statuses: Status[]) =>
  (job: RunNode) =>
    statuses.includes(job.status);

/** What an action will do to which jobs. It keeps up with the run while the dialog is open. */
export function Touched({ run, effects }: { run: number; effects: Effect[] }) {
  const t = useText();
  const jobs = new Hierarchy(useRunNodes(run).data ?? []).jobs();
  const groups = effects
    .map(([what, touches]) => ({ what, some: jobs.filter(touches) }))
    .filter(({ some }) => some.length);
  return (
    <Stack gap="sm">
      {groups.length === 0 && t('nothingTouched')}
      {groups.map(({ what, some }) => (
        <Stack key={what} gap={6} role="group" aria-label={what}>
          <Text size="sm" fw={600}>
            {what} ({some.length})
          </Text>
          <Group gap="6px 14px">
            {some.slice(0, mostShown).map(({ path, status }) => (
              <Group key={path} gap={5} wrap="nowrap" className="prose">
                <StatusIcon status={status} />
                {path}
              </Group>
            ))}
            {some.length > mostShown && t('more', { count: some.length - mostShown })}
          </Group>
        </Stack>
      ))}
    </Stack>
  );
}

/** The server's own account of what a command would do. */
export function Foreseen({ touched }: { touched: Schemas['Touched'] }) {
  const t = useText();
  const [marked, cleared] = [new Set(touched.marked), new Set(touched.cleared)];
  const effects: Effect[] = [
    [t('marked'), ({ path }) => marked.has(path)],
    [t('cleared'), ({ path }) => cleared.has(path)],
  ];
  return <Touched run={touched.run.id} effects={effects} />;
}

/** What resuming the run, or retrying its failed jobs, would do. */
export function RetryPreview({ run }: { run: number }) {
  const preview = api.useQuery(
    'get',
    '/api/v1/runs/{id}/retry-preview',
    { params: { path: { id: run } } },
    { gcTime: 0 },
  );
  useLive(preview, { run });
  return <Loaded query={preview}>{(touched) => <Foreseen touched={touched} />}</Loaded>;
}
