import { NativeSelect, Stack, TextInput } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { http } from '@/api/client';
import type { Schemas } from '@/api/types';
import { DeleteButton, EditButton, NewButton } from '@/parts/buttons';
import { Named, useActionsColumn } from '@/parts/cells';
import { DataTable } from '@/parts/DataTable';
import { ActionForm } from '@/parts/dialogs';
import { Empty } from '@/parts/Empty';
import { LongTable } from '@/parts/LongTable';
import { Section } from '@/parts/Section';
import { useCan, useMe } from '@/session/access';
import { PermissionTags } from '@/session/PermissionField';
import { useWords } from '@/text/words';
import { GrantForm, useIsOwn } from './GrantForm';
import { useText } from './texts';

interface Props {
  view: Schemas['ProjectView'];
}

function Grants({ view }: Props) {
  const t = useText();
  const words = useWords();
  const actions = useActionsColumn();
  const isOwn = useIsOwn();
  const project = view.name;
  const isAdmin = useCan(project)('ADMIN');
  const revoke = ({ kind, name }: Schemas['Grant']) =>
    http.DELETE('/api/v1/projects/{project}/grants', { params: { path: { project }, query: { kind, name } } });
  return (
    <Section
      title={t('grants')}
      about={t('grantsHint')}
      actions={
        isAdmin && <NewButton quiet label={t('newGrant')} form={(close) => <GrantForm view={view} close={close} />} />
      }
    >
      <LongTable
        label={t('grants')}
        rows={view.grants}
        rowKey={({ kind, name }) => `${kind} ${name}`}
        empty={<Empty title={t('noGrants')} />}
        columns={[
          { title: words('name'), cell: ({ kind, name }) => <Named name={name} about={t(kind)} /> },
          { title: words('permissions'), cell: ({ permissions }) => <PermissionTags permissions={permissions} /> },
          ...actions(isAdmin, (grant: Schemas['Grant']) => (
            <>
              <EditButton
                name={grant.name}
                form={(close) => <GrantForm view={view} existing={grant} close={close} />}
              />
              <DeleteButton
                name={grant.name}
                effect={t(isOwn(grant) ? 'own' : 'revokeEffect')}
                run={() => revoke(grant)}
              />
            </>
          )),
        ]}
      />
    </Section>
  );
}

/** @param choices absent if any name may be added */
function ProxyForm({ project, choices, close }: { project: string; choices?: string[]; close: () => void }) {
  const t = useText();
  const words = useWords();
  const [name, setName] = useInputState(choices?.[0] ?? '');
  const run = () =>
    http.PUT('/api/v1/projects/{project}/proxy-users', { params: { path: { project }, query: { name: name.trim() } } });
  const field = { label: t('osUser'), required: true, value: name, onChange: setName, 'data-autofocus': true };
  return (
    <ActionForm action={words('add')} run={run} close={close}>
      {choices ? <NativeSelect {...field} data={choices} /> : <TextInput {...field} />}
    </ActionForm>
  );
}

function ProxyUsers({ view }: Props) {
  const t = useText();
  const actions = useActionsColumn();
  const project = view.name;
  const isAdmin = useCan(project)('ADMIN');
  const own = useMe().proxyUsers.filter((name) => !view.proxyUsers.includes(name));
  const choices = useCan()('ADMIN') ? undefined : own;
  const remove = (name: string) =>
    http.DELETE('/api/v1/projects/{project}/proxy-users', { params: { path: { project }, query: { name } } });
  return (
    <Section
      title={t('proxyUsers')}
      about={t('proxyHint')}
      actions={
        isAdmin &&
        choices?.length !== 0 && (
          <NewButton
            quiet
            label={t('newProxy')}
            form={(close) => <ProxyForm project={project} choices={choices} close={close} />}
          />
        )
      }
    >
      <DataTable
        label={t('proxyUsers')}
        rows={view.proxyUsers}
        rowKey={(name) => name}
        empty={<Empty title={t('noProxy')} />}
        columns={[
          { title: t('osUser'), cell: (name) => <Named name={name} /> },
          ...actions(isAdmin, (name: string) => (
            <DeleteButton name={name} effect={t('proxyEffect')} run={() => remove(name)} />
          )),
        ]}
      />
    </Section>
  );
}

export function Permissions({ view }: Props) {
  return (
    <Stack gap="xl">
      <Grants view={view} />
      <ProxyUsers view={view} />
    </Stack>
  );
}
