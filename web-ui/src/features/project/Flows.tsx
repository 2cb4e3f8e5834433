import { Group, Skeleton, Stack, Text, TextInput } from '@mantine/core';
import { Lock, LockOpen } from 'lucide-react';
import { useState } from 'react';
import { api, http } from '@/api/client';
import type { Schemas } from '@/api/types';
import { RunButton } from '@/launch/RunButton';
import { useLive } from '@/live/useLive';
import { Named, useActionsColumn } from '@/parts/cells';
import { ActionForm, openDialog } from '@/parts/dialogs';
import { Empty } from '@/parts/Empty';
import { IconButton } from '@/parts/IconButton';
import { FlowLink, RunLink } from '@/parts/links';
import { Loaded } from '@/parts/Loaded';
import { LongTable } from '@/parts/LongTable';
import { SearchField } from '@/parts/SearchField';
import { useSearchParam } from '@/parts/useSearchParam';
import { useCan } from '@/session/access';
import { StatusBadge, StatusIcon, ToneBadge } from '@/status/StatusBadge';
import { holds } from '@/text/holds';
import { useWords } from '@/text/words';
import { RelativeTime } from '@/time/Time';
import { useText } from './texts';

interface Props {
  project: string;
  flow: Schemas['FlowView'];
}

function LatestRun({ project, flow: { id: flow } }: Props) {
  const t = useText();
  const runs = api.useQuery('get', '/api/v1/runs', { params: { query: { project, flow, limit: 1 } } });
  useLive(runs, { project, flow });
  const run = runs.data?.items[0];
  if (runs.isPending) {
    return <Skeleton h={18} w={110} aria-busy />;
  }
  return run ? (
    <Group gap="2px 10px">
      <Group visibleFrom="sm">
        <StatusBadge status={run.status} />
      </Group>
      <Group hiddenFrom="sm">
        <StatusIcon status={run.status} />
      </Group>
      <RunLink id={run.id} />
      <Text span inherit c="dimmed" visibleFrom="sm">
        <RelativeTime value={run.submittedAt} />
      </Text>
    </Group>
  ) : (
    <Text inherit c="dimmed">
      {runs.error ? '–' : t('neverRan')}
    </Text>
  );
}

function LockForm({ project, flow, close }: Props & { close: () => void }) {
  const t = useText();
  const [message, setMessage] = useState('');
  const locked = !flow.lock.locked;
  const verb = locked ? 'lock' : 'unlock';
  const run = () =>
    http.PUT('/api/v1/projects/{project}/flows/lock', {
      params: { path: { project }, query: { flow: flow.id } },
      body: { locked, message: message || null },
    });
  return (
    <ActionForm action={t(verb)} run={run} close={close}>
      {t(`${verb}Effect`)}
      {locked && (
        <TextInput
          label={t('lockMessage')}
          data-autofocus
          value={message}
          onChange={({ target }) => setMessage(target.value)}
        />
      )}
    </ActionForm>
  );
}

function LockButton(props: Props) {
  const { id: flow, lock } = props.flow;
  const label = useText()(lock.locked ? 'unlockFlow' : 'lockFlow', { flow });
  return (
    <IconButton
      label={label}
      icon={lock.locked ? LockOpen : Lock}
      onClick={() => openDialog(label, (close) => <LockForm {...props} close={close} />)}
    />
  );
}

export function Flows({ project }: { project: string }) {
  const t = useText();
  const words = useWords();
  const can = useCan(project);
  const actions = useActionsColumn();
  const [sought] = useSearchParam('flow');
  const query = api.useQuery('get', '/api/v1/projects/{project}/flows', { params: { path: { project } } });
  const title = ({ id, lock }: Props['flow']) => (
    <Group gap="2px 8px">
      <FlowLink project={project} flow={id} />
      {lock.locked && (
        <ToneBadge tone="warning" icon={Lock}>
          {t('locked')}
        </ToneBadge>
      )}
    </Group>
  );
  return (
    <Loaded query={query}>
      {(flows) => (
        <Stack gap="sm">
          {(flows.length > 10 || sought) && <SearchField param="flow" name={t('findFlow')} />}
          <LongTable
            label={t('flows')}
            rows={flows.filter(({ id }) => holds(id, sought))}
            rowKey={(flow) => flow.id}
            empty={<Empty title={t('noFlow')} />}
            columns={[
              {
                title: words('flow'),
                cell: (flow) => (
                  <Named name={title(flow)} about={(flow.lock.locked && flow.lock.message) || flow.file} />
                ),
              },
              { title: t('latest'), cell: (flow) => <LatestRun project={project} flow={flow} /> },
              ...actions(can('EXECUTE'), (flow: Props['flow']) => (
                <>
                  {!flow.lock.locked && <RunButton project={project} flow={flow.id} size="xs" variant="default" />}
                  {can('ADMIN') && <LockButton project={project} flow={flow} />}
                </>
              )),
            ]}
          />
        </Stack>
      )}
    </Loaded>
  );
}
