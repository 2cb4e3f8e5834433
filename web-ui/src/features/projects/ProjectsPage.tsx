import { Checkbox, Group, Stack, Textarea, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { keepPreviousData } from '@tanstack/react-query';
import { FolderTree } from 'lucide-react';
import { useNavigate } from 'react-router';
import { api, bodyOf, http } from '@/api/client';
import { NewButton } from '@/parts/buttons';
import { Named } from '@/parts/cells';
import { ActionForm } from '@/parts/dialogs';
import { Empty } from '@/parts/Empty';
import { ProjectLink } from '@/parts/links';
import { Page } from '@/parts/Page';
import { PagedTable, usePaging } from '@/parts/PagedTable';
import { PageTabs } from '@/parts/PageTabs';
import { SearchField } from '@/parts/SearchField';
import { useSearchParam } from '@/parts/useSearchParam';
import { paths } from '@/paths';
import { useCan, useMe } from '@/session/access';
import { PermissionTags } from '@/session/PermissionField';
import { useWords } from '@/text/words';
import { RelativeTime } from '@/time/Time';
import { OwnedJobs } from './OwnedJobs';
import { useText } from './texts';

function NewProject({ close }: { close: () => void }) {
  const t = useText();
  const words = useWords();
  const navigate = useNavigate();
  const form = useForm({ initialValues: { name: '', description: '' } });
  async function create() {
    const body = { ...form.values, name: form.values.name.trim() };
    await navigate(paths.project((await bodyOf(http.POST('/api/v1/projects', { body }))).name));
  }
  return (
    <ActionForm action={words('create')} run={create} close={close}>
      <TextInput
        label={words('name')}
        description={t('nameHint')}
        required
        data-autofocus
        {...form.getInputProps('name')}
      />
      <Textarea label={words('description')} {...form.getInputProps('description')} />
    </ActionForm>
  );
}

function Projects() {
  const t = useText();
  const words = useWords();
  const me = useMe();
  const can = useCan();
  const [text] = useSearchParam('q');
  const [mine, setMine] = useSearchParam('mine');
  const filters = { text, user: mine && me.name };
  const paging = usePaging(filters);
  const query = api.useQuery(
    'get',
    '/api/v1/projects',
    { params: { query: { ...filters, ...paging.query } } },
    { placeholderData: keepPreviousData },
  );
  const none = can('CREATEPROJECTS') ? 'none' : 'noneForYou';
  return (
    <Stack gap="sm">
      <Group gap="sm">
        <SearchField param="q" name={t('search')} />
        <Checkbox label={t('mine')} checked={!!mine} onChange={() => setMine(mine ? null : 'true')} />
      </Group>
      <PagedTable
        label={words('projects')}
        query={query}
        paging={paging}
        rowKey={(project) => project.id}
        empty={
          (text ?? mine) ? (
            <Empty title={t('noMatch')} />
          ) : (
            <Empty icon={FolderTree} title={t(none)} hint={t(`${none}Hint`)} />
          )
        }
        columns={[
          {
            title: words('name'),
            cell: ({ name, description }) => <Named name={<ProjectLink project={name} />} about={description} />,
          },
          { title: words('version'), cell: ({ version }) => version ?? t('notUploaded') },
          { title: t('access'), minor: true, cell: ({ permissions }) => <PermissionTags permissions={permissions} /> },
          {
            title: words('changed'),
            minor: true,
            cell: ({ changedAt, changedBy }) => <Named name={changedBy} about={<RelativeTime value={changedAt} />} />,
          },
        ]}
      />
    </Stack>
  );
}

export function Component() {
  const t = useText();
  const words = useWords();
  return (
    <Page
      title={words('projects')}
      actions={
        useCan()('CREATEPROJECTS') && (
          <NewButton label={t('newProject')} form={(close) => <NewProject close={close} />} />
        )
      }
    >
      <PageTabs
        tabs={[
          { id: 'projects', label: words('projects'), content: <Projects /> },
          { id: 'owners', label: t('byOwner'), content: <OwnedJobs /> },
        ]}
      />
    </Page>
  );
}
