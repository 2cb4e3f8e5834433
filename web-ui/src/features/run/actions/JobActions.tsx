import { Button, Checkbox, Group, SegmentedControl, Text } from '@mantine/core';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Flag, Redo2, Square } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { bodyOf, http } from '@/api/client';
import type { Run, RunNode, Schemas } from '@/api/types';
import { ActionForm, confirm, openDialog } from '@/parts/dialogs';
import { Loaded } from '@/parts/Loaded';
import { useCan } from '@/session/access';
import { useStatusName } from '@/status/statuses';
import { useText } from './texts';
import { Foreseen } from './Touched';

interface DialogProps {
  id: number;
  job: string;
  close: () => void;
}

interface PreviewedProps {
  action: string;
  /** All that the call depends on. */
  request: unknown;
  call: (dryRun: boolean) => Promise<{ data?: Schemas['Touched'] }>;
  close: () => void;
  children: ReactNode;
}

/** Tries the call dry whenever an option changes, and lets it be made only once its effect is on screen. */
function Previewed({ action, request, call, close, children }: PreviewedProps) {
  const preview = useQuery({
    queryKey: ['dry run', action, request],
    queryFn: () => bodyOf(call(true)),
    placeholderData: keepPreviousData,
    // Once the real call is made, there is nothing to read again.
    staleTime: 'static',
    gcTime: 0,
  });
  return (
    <ActionForm
      action={action}
      close={close}
      disabled={!preview.isSuccess || preview.isPlaceholderData}
      run={() => call(false)}
    >
      {children}
      <Loaded query={preview}>{(touched) => <Foreseen touched={touched} />}</Loaded>
    </ActionForm>
  );
}

type Option = 'upstream' | 'downstream' | 'onlyFailed';

function useOptions<Options extends Partial<Record<Option, boolean>>>(initial: Options) {
  const t = useText();
  const [options, setOptions] = useState(initial);
  const boxes = (
    <Group gap="6px 16px">
      {(Object.keys(options) as Option[]).map((option) => (
        <Checkbox
          key={option}
          label={t(option)}
          checked={options[option]}
          onChange={(event) => setOptions({ ...options, [option]: event.target.checked })}
        />
      ))}
    </Group>
  );
  return [options, boxes] as const;
}

function ClearDialog({ id, job, close }: DialogProps) {
  const t = useText();
  const [options, boxes] = useOptions({ downstream: true, upstream: false, onlyFailed: false });
  const body = { jobs: [job], ...options };
  const call = (dryRun: boolean) =>
    http.POST('/api/v1/runs/{id}/clear', { params: { path: { id } }, body: { ...body, dryRun } });
  return (
    <Previewed action={t('clear')} request={[id, body]} call={call} close={close}>
      <Text size="sm">{t('clearHint')}</Text>
      {boxes}
    </Previewed>
  );
}

function MarkDialog({ id, job, close }: DialogProps) {
  const t = useText();
  const statusName = useStatusName();
  const [status, setStatus] = useState<Schemas['MarkRequest']['status']>('SUCCEEDED');
  const [options, boxes] = useOptions({ downstream: false, upstream: false });
  const body = { jobs: [job], status, ...options };
  const call = (dryRun: boolean) =>
    http.POST('/api/v1/runs/{id}/mark', { params: { path: { id } }, body: { ...body, dryRun } });
  return (
    <Previewed action={t('mark')} request={[id, body]} call={call} close={close}>
      <SegmentedControl
        aria-label={t('markAs')}
        value={status}
        onChange={setStatus}
        data={(['SUCCEEDED', 'FAILED'] as const).map((value) => ({ value, label: statusName(value) }))}
      />
      {boxes}
    </Previewed>
  );
}

/** What can be done to one job or embedded flow. */
export function JobActions({ run, node, isJob }: { run: Run; node: RunNode; isJob: boolean }) {
  const t = useText();
  if (!useCan(run.project)('EXECUTE') || run.status === 'KILLING') {
    return null;
  }
  const [id, job] = [run.id, node.path];
  const askKill = () =>
    confirm({
      title: t('killJobTitle', { job }),
      body: t('killJobHint'),
      action: t('killJob'),
      danger: true,
      run: () => http.POST('/api/v1/runs/{id}/kill-job', { params: { path: { id }, query: { job } } }),
    });
  const askClear = () => openDialog(t('clearTitle', { job }), (close) => <ClearDialog {...{ id, job, close }} />);
  const askMark = () => openDialog(t('markTitle', { job }), (close) => <MarkDialog {...{ id, job, close }} />);
  const look = { size: 'xs', variant: 'default' };
  return (
    <Group gap={6}>
      {isJob && node.status === 'RUNNING' && (
        <Button {...look} leftSection={<Square size={13} />} onClick={askKill}>
          {t('killJob')}
        </Button>
      )}
      {node.status !== 'READY' && (
        <Button {...look} leftSection={<Redo2 size={13} />} onClick={askClear}>
          {t('clear')}…
        </Button>
      )}
      <Button {...look} leftSection={<Flag size={13} />} onClick={askMark}>
        {t('mark')}…
      </Button>
    </Group>
  );
}
