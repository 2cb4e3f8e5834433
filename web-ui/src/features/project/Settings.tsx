import { Button, Stack, Textarea, TextInput } from '@mantine/core';
import { Trash2 } from 'lucide-react';
import { useState } from 'react';
import { useNavigate } from 'react-router';
import { http } from '@/api/client';
import type { Schemas } from '@/api/types';
import { DefaultRecipients } from '@/features/alerts/DefaultRecipients';
import { ActionForm, notifyDone, openDialog } from '@/parts/dialogs';
import { PageForm } from '@/parts/PageForm';
import { Section } from '@/parts/Section';
import { paths } from '@/paths';
import { useCan } from '@/session/access';
import { useWords } from '@/text/words';
import { useText } from './texts';

function DeleteForm({ project, close }: { project: string; close: () => void }) {
  const t = useText();
  const words = useWords();
  const navigate = useNavigate();
  const [typed, setTyped] = useState('');
  async function run() {
    await http.DELETE('/api/v1/projects/{project}', { params: { path: { project } } });
    await navigate(paths.projects);
    notifyDone(t('deleted', { name: project }));
  }
  return (
    <ActionForm action={words('delete')} danger disabled={typed.trim() !== project} run={run} close={close}>
      {t('deleteEffect')}
      <TextInput
        label={t('typeName', { name: project })}
        data-autofocus
        autoComplete="off"
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
      />
    </ActionForm>
  );
}

export function Settings({ view }: { view: Schemas['ProjectView'] }) {
  const t = useText();
  const words = useWords();
  const project = view.name;
  const [description, setDescription] = useState(view.description);
  const describe = () =>
    http.PUT('/api/v1/projects/{project}/description', { params: { path: { project } }, body: { description } });
  return (
    <Stack gap="xl" maw={720}>
      <Section title={words('description')}>
        <PageForm run={describe}>
          <Textarea
            aria-label={words('description')}
            value={description}
            onChange={({ target }) => setDescription(target.value)}
          />
        </PageForm>
      </Section>
      {useCan(project)('ADMIN') && (
        <>
          <DefaultRecipients project={project} />
          <Section title={t('deleteProject')} about={t('deleteEffect')}>
            <div>
              <Button
                color="red"
                leftSection={<Trash2 size={15} />}
                onClick={() =>
                  openDialog(t('deleteProject'), (close) => <DeleteForm project={project} close={close} />)
                }
              >
                {t('deleteProject')}
              </Button>
            </div>
          </Section>
        </>
      )}
    </Stack>
  );
}
