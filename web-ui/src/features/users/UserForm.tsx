import { Checkbox, PasswordInput, TagsInput, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { api, http } from '@/api/client';
import type { Schemas } from '@/api/types';
import { ActionForm } from '@/parts/dialogs';
import { useWords } from '@/text/words';
import { RolesField } from './RolesField';
import { useText } from './texts';

export function UserForm({ existing, close }: { existing?: Schemas['UserView']; close: () => void }) {
  const t = useText();
  const words = useWords();
  const knownGroups = api.useQuery('get', '/api/v1/groups').data?.map(({ name }) => name);
  const {
    name = '',
    email,
    disabled = false,
    groups = [],
    roles = [],
    proxyUsers = [],
    providerGroups = [],
  } = existing ?? {};
  const form = useForm({
    initialValues: { name, password: '', email: email ?? '', disabled, groups, roles, proxyUsers },
  });

  function run() {
    const { name, disabled, password, ...rest } = form.values;
    const body = { ...rest, password: password || undefined };
    return existing
      ? http.PATCH('/api/v1/users/{name}', { params: { path: { name } }, body: { ...body, disabled } })
      : http.POST('/api/v1/users', { body: { ...body, name: name.trim() } });
  }

  return (
    <ActionForm action={words(existing ? 'save' : 'create')} run={run} close={close}>
      {!existing && (
        <TextInput label={words('name')} required data-autofocus autoComplete="off" {...form.getInputProps('name')} />
      )}
      <TextInput label={t('email')} data-autofocus autoComplete="off" {...form.getInputProps('email')} />
      {(existing?.source ?? 'LOCAL') === 'LOCAL' && (
        <PasswordInput
          label={t('password')}
          description={t(existing ? 'keepPassword' : 'newPassword')}
          autoComplete="new-password"
          {...form.getInputProps('password')}
        />
      )}
      <TagsInput
        label={t('groups')}
        description={providerGroups.length > 0 && t('fromProvider', { groups: providerGroups.join(', ') })}
        data={knownGroups}
        limit={50}
        {...form.getInputProps('groups')}
      />
      <RolesField value={form.values.roles} onChange={(chosen) => form.setFieldValue('roles', chosen)} />
      <TagsInput label={t('proxyUsers')} description={t('proxyHint')} {...form.getInputProps('proxyUsers')} />
      {existing && (
        <Checkbox
          label={t('disabled')}
          description={t('disabledHint')}
          {...form.getInputProps('disabled', { type: 'checkbox' })}
        />
      )}
    </ActionForm>
  );
}
