import { Checkbox, MultiSelect } from '@mantine/core';
import { TriangleAlert } from 'lucide-react';
import { useState } from 'react';
import { api, http } from '@/api/client';
import type { Schemas } from '@/api/types';
import { useLive } from '@/live/useLive';
import { EditButton } from '@/parts/buttons';
import { Named, Tags, useActionsColumn } from '@/parts/cells';
import { DataTable } from '@/parts/DataTable';
import { ActionForm } from '@/parts/dialogs';
import { Empty } from '@/parts/Empty';
import { Loaded } from '@/parts/Loaded';
import { Section } from '@/parts/Section';
import { useCan, useProjectsWith } from '@/session/access';
import { ToneBadge } from '@/status/StatusBadge';
import { useWords } from '@/text/words';
import { useText } from './texts';
import { Jobs } from './usage';

type Queue = Schemas['QueueView'];

function RestrictionForm({ queue, close }: { queue: Queue; close: () => void }) {
  const t = useText();
  const words = useWords();
  const choices = useProjectsWith().data;
  const [projects, setProjects] = useState(queue.projects);
  const params = { path: { name: queue.name } };
  const run = () =>
    projects
      ? http.PUT('/api/v1/queues/{name}/restriction', { params, body: { projects } })
      : http.DELETE('/api/v1/queues/{name}/restriction', { params });
  return (
    <ActionForm
      action={words('save')}
      disabled={projects ? projects.length === 0 : !queue.projects}
      run={run}
      close={close}
    >
      <Checkbox
        label={t('restrict')}
        description={t('restrictHint')}
        data-autofocus
        checked={!!projects}
        onChange={() => setProjects(projects ? null : (queue.projects ?? []))}
      />
      {projects && (
        <MultiSelect
          label={words('projects')}
          searchable
          limit={50}
          data={choices}
          value={projects}
          onChange={setProjects}
        />
      )}
    </ActionForm>
  );
}

export function Queues() {
  const t = useText();
  const words = useWords();
  const actions = useActionsColumn();
  const isAdmin = useCan()('ADMIN');
  const query = api.useQuery('get', '/api/v1/queues');
  useLive(query);
  const servers = ({ executors }: Queue) =>
    executors.length > 0 ? (
      t('servedBy', { ids: executors.join(', ') })
    ) : (
      <ToneBadge tone="warning" icon={TriangleAlert}>
        {t('unserved')}
      </ToneBadge>
    );
  const users = ({ projects }: Queue) =>
    projects?.length ? <Tags names={projects} /> : t(projects ? 'restricted' : 'allProjects');
  return (
    <Section title={t('queues')} about={t('queuesHint')}>
      <Loaded query={query}>
        {(queues) => (
          <DataTable
            label={t('queues')}
            rows={queues}
            rowKey={(queue) => queue.name}
            empty={<Empty title={t('noQueue')} />}
            columns={[
              { title: words('name'), cell: (queue) => <Named name={queue.name} about={servers(queue)} /> },
              { title: t('openTo'), cell: users },
              { title: t('running'), minor: true, cell: (queue) => <Jobs list={queue.running} /> },
              { title: t('waiting'), minor: true, cell: (queue) => <Jobs list={queue.waiters} /> },
              ...actions(isAdmin, (queue: Queue) => (
                <EditButton name={queue.name} form={(close) => <RestrictionForm queue={queue} close={close} />} />
              )),
            ]}
          />
        )}
      </Loaded>
    </Section>
  );
}
