import { useState } from 'react';
import { api, http } from '@/api/client';
import type { Schemas } from '@/api/types';
import { DeleteButton, EditButton, NewButton } from '@/parts/buttons';
import { Named, useActionsColumn } from '@/parts/cells';
import { DataTable } from '@/parts/DataTable';
import { ActionForm } from '@/parts/dialogs';
import { Empty } from '@/parts/Empty';
import { hasName, useNameField } from '@/parts/fields';
import { Loaded } from '@/parts/Loaded';
import { Section } from '@/parts/Section';
import { PermissionField, PermissionTags } from '@/session/PermissionField';
import { useWords } from '@/text/words';
import { useText } from './texts';

type Role = Schemas['RoleView'];

function RoleForm({ existing, all, close }: { existing?: Role; all: Role[]; close: () => void }) {
  const { name, field, blocked } = useNameField(existing?.name, hasName(all));
  const [permissions, setPermissions] = useState(existing?.permissions ?? []);
  const run = () => http.PUT('/api/v1/roles/{name}', { params: { path: { name } }, body: { permissions } });
  return (
    <ActionForm action={useWords()('save')} disabled={blocked} run={run} close={close}>
      {field}
      <PermissionField value={permissions} onChange={setPermissions} />
    </ActionForm>
  );
}

export function Roles() {
  const t = useText();
  const words = useWords();
  const actions = useActionsColumn();
  const query = api.useQuery('get', '/api/v1/roles');
  const form = (existing?: Role) => (close: () => void) => (
    <RoleForm existing={existing} all={query.data ?? []} close={close} />
  );
  const remove = (name: string) => http.DELETE('/api/v1/roles/{name}', { params: { path: { name } } });
  return (
    <Section
      title={t('roles')}
      about={t('rolesHint')}
      actions={query.data && <NewButton quiet label={t('newRole')} form={form()} />}
    >
      <Loaded query={query}>
        {(roles) => (
          <DataTable
            label={t('roles')}
            rows={roles}
            rowKey={(role) => role.name}
            empty={<Empty title={t('noRole')} />}
            columns={[
              { title: words('name'), cell: (role) => <Named name={role.name} /> },
              { title: words('permissions'), cell: (role) => <PermissionTags permissions={role.permissions} /> },
              ...actions(true, (role: Role) => (
                <>
                  <EditButton name={role.name} form={form(role)} />
                  <DeleteButton name={role.name} effect={t('deleteRole')} run={() => remove(role.name)} />
                </>
              )),
            ]}
          />
        )}
      </Loaded>
    </Section>
  );
}
