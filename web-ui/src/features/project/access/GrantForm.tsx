import { Autocomplete, SegmentedControl } from '@mantine/core';
import { useState } from 'react';
import { api, http } from '@/api/client';
import type { Schemas } from '@/api/types';
import { useUsers } from '@/features/users/useUsers';
import { ActionForm } from '@/parts/dialogs';
import { useCan, useMe } from '@/session/access';
import { PermissionField } from '@/session/PermissionField';
import { Reason } from '@/status/Reason';
import { useWords } from '@/text/words';
import { useText } from './texts';

type Grant = Schemas['Grant'];

/** The names to choose from. Only the server's admins may see who exists. */
function useKnownNames(kind: Grant['kind']) {
  const enabled = useCan()('ADMIN');
  const users = useUsers(enabled).data;
  const groups = api.useQuery('get', '/api/v1/groups', {}, { enabled }).data;
  return (kind === 'USER' ? users : groups)?.map(({ name }) => name);
}

export function useIsOwn() {
  const me = useMe();
  const isAdmin = useCan()('ADMIN');
  return ({ kind, name }: Grant) => !isAdmin && (kind === 'USER' ? name === me.name : me.groups.includes(name));
}

export function GrantForm({
  view,
  existing,
  close,
}: {
  view: Schemas['ProjectView'];
  existing?: Grant;
  close: () => void;
}) {
  const t = useText();
  const words = useWords();
  const isOwn = useIsOwn();
  const [grant, setGrant] = useState<Grant>(existing ?? { kind: 'USER', name: '', permissions: ['READ'] });
  const names = useKnownNames(grant.kind);
  const name = grant.name.trim();
  const taken = !existing && view.grants.some((other) => other.kind === grant.kind && other.name === name);
  const run = () =>
    http.PUT('/api/v1/projects/{project}/grants', {
      params: { path: { project: view.name } },
      body: { ...grant, name },
    });
  return (
    <ActionForm action={words('save')} disabled={taken || grant.permissions.length === 0} run={run} close={close}>
      {!existing && (
        <>
          <SegmentedControl
            aria-label={t('holder')}
            data={(['USER', 'GROUP'] as const).map((value) => ({ value, label: t(value) }))}
            value={grant.kind}
            onChange={(kind) => setGrant({ ...grant, kind })}
          />
          <Autocomplete
            label={words('name')}
            description={t('exactName')}
            required
            data-autofocus
            openOnFocus={false}
            data={names}
            limit={6}
            value={grant.name}
            error={taken && t('granted')}
            onChange={(typed) => setGrant({ ...grant, name: typed })}
          />
        </>
      )}
      <PermissionField
        inProject
        value={grant.permissions}
        onChange={(permissions) => setGrant({ ...grant, permissions })}
      />
      {names && name && !names.includes(name) && <Reason tone="warning">{t('unknown')}</Reason>}
      {existing &&
        isOwn(existing) &&
        !grant.permissions.includes('ADMIN') &&
        existing.permissions.includes('ADMIN') && <Reason tone="warning">{t('own')}</Reason>}
    </ActionForm>
  );
}
