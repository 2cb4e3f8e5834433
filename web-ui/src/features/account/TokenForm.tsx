import { Button, CopyButton, Group, MultiSelect, NumberInput, Stack, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { bodyOf, http } from '@/api/client';
import { ActionForm, openDialog } from '@/parts/dialogs';
import { type Permission, useProjectsWith } from '@/session/access';
import { PermissionField } from '@/session/PermissionField';
import { useWords } from '@/text/words';
import { useText } from './texts';

const day = 86_400_000;

function NewToken({ token, close }: { token: string; close: () => void }) {
  const t = useText();
  return (
    <Stack>
      <TextInput
        label={t('token')}
        description={t('once')}
        readOnly
        data-autofocus
        value={token}
        onFocus={({ target }) => target.select()}
      />
      <Group justify="flex-end" gap="xs">
        {/* Over plain HTTP a page may not write to the clipboard. */}
        {isSecureContext && (
          <CopyButton value={token}>
            {({ copied, copy }) => <Button onClick={copy}>{t(copied ? 'copied' : 'copy')}</Button>}
          </CopyButton>
        )}
        <Button variant="default" onClick={close}>
          {useWords()('close')}
        </Button>
      </Group>
    </Stack>
  );
}

/** @param user absent for one's own */
export function TokenForm({ user, close }: { user?: string; close: () => void }) {
  const t = useText();
  const words = useWords();
  const choices = useProjectsWith().data;
  const form = useForm({
    initialValues: { name: '', permissions: ['READ'] as Permission[], projects: [] as string[], days: 90 },
  });
  const { name, permissions, projects, days } = form.values;
  async function run() {
    const expiresAt = new Date(Date.now() + days * day).toISOString();
    const body = { name, permissions, projects: projects.length > 0 ? projects : null, expiresAt, user };
    const { token } = await bodyOf(http.POST('/api/v1/tokens', { body }));
    openDialog(name, (closeToken) => <NewToken token={token} close={closeToken} />, 'lg');
  }
  return (
    <ActionForm action={words('create')} disabled={permissions.length === 0} run={run} close={close}>
      <TextInput
        label={words('name')}
        placeholder={t('nameHint')}
        required
        data-autofocus
        {...form.getInputProps('name')}
      />
      <PermissionField value={permissions} onChange={(chosen) => form.setFieldValue('permissions', chosen)} />
      <MultiSelect
        label={words('projects')}
        placeholder={projects.length > 0 ? undefined : t('allProjects')}
        searchable
        limit={50}
        data={choices}
        {...form.getInputProps('projects')}
      />
      <NumberInput
        label={t('days')}
        required
        hideControls
        min={1}
        max={36_500}
        allowDecimal={false}
        {...form.getInputProps('days')}
      />
    </ActionForm>
  );
}
