import { Button, Group } from '@mantine/core';
import { Ban, FileUp, KeyRound } from 'lucide-react';
import { useNavigate } from 'react-router';
import { http } from '@/api/client';
import type { Schemas } from '@/api/types';
import { DeleteButton, EditButton, NewButton } from '@/parts/buttons';
import { Named, Tags, useActionsColumn } from '@/parts/cells';
import { openDialog } from '@/parts/dialogs';
import { Empty } from '@/parts/Empty';
import { IconButton } from '@/parts/IconButton';
import { Loaded } from '@/parts/Loaded';
import { LongTable } from '@/parts/LongTable';
import { Page } from '@/parts/Page';
import { SearchField } from '@/parts/SearchField';
import { useSearchParam } from '@/parts/useSearchParam';
import { paths } from '@/paths';
import { useCan } from '@/session/access';
import { ToneBadge } from '@/status/StatusBadge';
import { holds } from '@/text/holds';
import { useWords } from '@/text/words';
import { ImportForm } from './ImportForm';
import { useText } from './texts';
import { UserForm } from './UserForm';
import { useUsers } from './useUsers';

type User = Schemas['UserView'];

const groupsOf = (user: User) => [...new Set([...user.groups, ...user.providerGroups])];

function UserTable({ users }: { users: User[] }) {
  const t = useText();
  const words = useWords();
  const actions = useActionsColumn();
  const navigate = useNavigate();
  const title = ({ name, disabled }: User) => (
    <Group gap="2px 8px">
      {name}
      {disabled && (
        <ToneBadge tone="warning" icon={Ban}>
          {t('disabled')}
        </ToneBadge>
      )}
    </Group>
  );
  const remove = (name: string) => http.DELETE('/api/v1/users/{name}', { params: { path: { name } } });
  return (
    <LongTable
      label={t('users')}
      rows={users}
      rowKey={(user) => user.name}
      empty={<Empty title={t('noUser')} />}
      columns={[
        { title: words('name'), cell: (user) => <Named name={title(user)} about={user.email} /> },
        { title: t('groups'), minor: true, cell: (user) => <Tags names={groupsOf(user)} /> },
        { title: t('roles'), minor: true, cell: (user) => <Tags names={user.roles} /> },
        { title: t('login'), minor: true, cell: (user) => t(user.source) },
        ...actions(true, (user: User) => (
          <>
            <IconButton
              label={t('tokensOf', { name: user.name })}
              icon={KeyRound}
              onClick={() => void navigate(paths.tokens(user.name))}
            />
            <EditButton name={user.name} form={(close) => <UserForm existing={user} close={close} />} />
            {user.name !== 'admin' && (
              <DeleteButton name={user.name} effect={t('deleteUser')} run={() => remove(user.name)} />
            )}
          </>
        )),
      ]}
    />
  );
}

export function Component() {
  const t = useText();
  const [sought] = useSearchParam('q');
  const matches = (user: User) =>
    [user.name, user.email ?? '', ...groupsOf(user), ...user.roles].some((text) => holds(text, sought));
  return (
    <Page
      title={t('users')}
      about={t('usersHint')}
      actions={
        useCan()('ADMIN') && (
          <>
            <Button
              variant="default"
              leftSection={<FileUp size={15} />}
              onClick={() => openDialog(t('importTitle'), (close) => <ImportForm close={close} />, 'lg')}
            >
              {t('import')}
            </Button>
            <NewButton label={t('newUser')} form={(close) => <UserForm close={close} />} />
          </>
        )
      }
    >
      <Loaded query={useUsers()}>
        {(users) => (
          <>
            <SearchField param="q" name={t('find')} />
            <UserTable users={users.filter(matches)} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
