import { Group } from '@mantine/core';
import { useState } from 'react';
import { api, http } from '@/api/client';
import type { Schemas } from '@/api/types';
import { DeleteButton, EditButton, NewButton } from '@/parts/buttons';
import { Named, Tags, useActionsColumn } from '@/parts/cells';
import { ActionForm } from '@/parts/dialogs';
import { Empty } from '@/parts/Empty';
import { hasName, useNameField } from '@/parts/fields';
import { TextLink } from '@/parts/links';
import { Loaded } from '@/parts/Loaded';
import { LongTable } from '@/parts/LongTable';
import { Section } from '@/parts/Section';
import { paths } from '@/paths';
import { useWords } from '@/text/words';
import { RolesField } from './RolesField';
import { useText } from './texts';

type GroupView = Schemas['GroupView'];

const membersAtMost = 8;

function GroupForm({ existing, all, close }: { existing?: GroupView; all: GroupView[]; close: () => void }) {
  const { name, field, blocked } = useNameField(existing?.name, hasName(all));
  const [roles, setRoles] = useState(existing?.roles ?? []);
  const run = () => http.PUT('/api/v1/groups/{name}', { params: { path: { name } }, body: { roles } });
  return (
    <ActionForm action={useWords()('save')} disabled={blocked} run={run} close={close}>
      {field}
      <RolesField value={roles} onChange={setRoles} />
    </ActionForm>
  );
}

export function Groups() {
  const t = useText();
  const words = useWords();
  const actions = useActionsColumn();
  const query = api.useQuery('get', '/api/v1/groups');
  const form = (existing?: GroupView) => (close: () => void) => (
    <GroupForm existing={existing} all={query.data ?? []} close={close} />
  );
  const remove = (name: string) => http.DELETE('/api/v1/groups/{name}', { params: { path: { name } } });
  const membersOf = ({ name, members }: GroupView) => (
    <Group gap="xs">
      <Tags names={members.slice(0, membersAtMost)} />
      {members.length > membersAtMost && (
        <TextLink to={paths.users(name)}>{t('allMembers', { count: members.length })}</TextLink>
      )}
    </Group>
  );
  return (
    <Section
      title={t('groups')}
      about={t('groupsHint')}
      actions={query.data && <NewButton quiet label={t('newGroup')} form={form()} />}
    >
      <Loaded query={query}>
        {(groups) => (
          <LongTable
            label={t('groups')}
            rows={groups}
            rowKey={(group) => group.name}
            empty={<Empty title={t('noGroup')} />}
            columns={[
              { title: words('name'), cell: (group) => <Named name={group.name} /> },
              { title: t('roles'), cell: (group) => <Tags names={group.roles} /> },
              { title: t('members'), minor: true, cell: membersOf },
              ...actions(true, (group: GroupView) => (
                <>
                  <EditButton name={group.name} form={form(group)} />
                  <DeleteButton name={group.name} effect={t('deleteGroup')} run={() => remove(group.name)} />
                </>
              )),
            ]}
          />
        )}
      </Loaded>
    </Section>
  );
}
