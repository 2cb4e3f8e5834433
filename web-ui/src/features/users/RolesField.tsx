import { MultiSelect } from '@mantine/core';
import { api } from '@/api/client';
import { useText } from './texts';

export function RolesField({ value, onChange }: { value: string[]; onChange: (roles: string[]) => void }) {
  const t = useText();
  const roles = api.useQuery('get', '/api/v1/roles').data?.map(({ name }) => name);
  return (
    <MultiSelect
      label={t('roles')}
      description={t('rolesHint')}
      searchable
      data={roles}
      value={value}
      onChange={onChange}
    />
  );
}
