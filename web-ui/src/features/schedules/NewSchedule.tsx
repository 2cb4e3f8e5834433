import { Button, Select } from '@mantine/core';
import { Plus } from 'lucide-react';
import { useState } from 'react';
import { api } from '@/api/client';
import { ActionForm, openDialog } from '@/parts/dialogs';
import { ErrorNote } from '@/parts/ErrorNote';
import { ProjectSelect } from '@/parts/filters';
import { useProjectsWith } from '@/session/access';
import { useWords } from '@/text/words';
import { useOpenEditor } from './editor/openEditor';
import { useText } from './texts';

function FlowPicker({ likely, close }: { likely: string | undefined; close: () => void }) {
  const t = useText();
  const openEditor = useOpenEditor();
  const [{ project, flow }, pick] = useState({ project: likely ?? '', flow: '' });
  const flows = api.useQuery(
    'get',
    '/api/v1/projects/{project}/flows',
    { params: { path: { project } } },
    { enabled: project !== '' },
  );
  function goOn() {
    close();
    openEditor({ project, flow });
    return Promise.resolve();
  }
  return (
    <ActionForm action={t('goOn')} disabled={!flow} run={goOn} close={close}>
      <ProjectSelect needs="SCHEDULE" value={project} onChange={(name) => pick({ project: name ?? '', flow: '' })} />
      <Select
        key={project}
        label={useWords()('flow')}
        searchable
        limit={100}
        nothingFoundMessage={t('noFlow')}
        disabled={!project}
        data={flows.data?.map(({ id }) => id)}
        value={flow || null}
        onChange={(id) => pick({ project, flow: id ?? '' })}
      />
      <ErrorNote error={flows.error} />
    </ActionForm>
  );
}

/** Asks for the flow first. It is not there for a user who may schedule in no project. */
export function NewSchedule({ project }: { project: string | undefined }) {
  const t = useText();
  const allowed = useProjectsWith('SCHEDULE').data ?? [];
  const likely = allowed.length === 1 ? allowed[0] : allowed.find((name) => name === project);
  return (
    allowed.length > 0 && (
      <Button
        leftSection={<Plus size={15} />}
        onClick={() => openDialog(t('pickFlow'), (close) => <FlowPicker likely={likely} close={close} />)}
      >
        {t('newSchedule')}
      </Button>
    )
  );
}
