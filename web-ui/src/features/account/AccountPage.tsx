import { Button, Paper, PasswordInput, Stack } from '@mantine/core';
import { useForm } from '@mantine/form';
import { KeyRound } from 'lucide-react';
import { Link } from 'react-router';
import { api, http } from '@/api/client';
import { Tags } from '@/parts/cells';
import { Facts } from '@/parts/Facts';
import { Loaded } from '@/parts/Loaded';
import { Page } from '@/parts/Page';
import { PageForm } from '@/parts/PageForm';
import { Section } from '@/parts/Section';
import { paths } from '@/paths';
import { useMe } from '@/session/access';
import { PermissionTags } from '@/session/PermissionField';
import { useWords } from '@/text/words';
import { useText } from './texts';

function PasswordForm() {
  const t = useText();
  const form = useForm({ initialValues: { currentPassword: '', newPassword: '', repeated: '' } });
  const { repeated, ...body } = form.values;
  return (
    <PageForm
      action={t('change')}
      disabled={repeated !== body.newPassword}
      run={() => http.PUT('/api/v1/me/password', { body })}
    >
      <PasswordInput
        label={t('currentPassword')}
        required
        autoComplete="current-password"
        {...form.getInputProps('currentPassword')}
      />
      <PasswordInput
        label={t('newPassword')}
        description={t('length')}
        required
        autoComplete="new-password"
        {...form.getInputProps('newPassword')}
      />
      <PasswordInput
        label={t('repeated')}
        required
        autoComplete="new-password"
        {...form.getInputProps('repeated')}
        error={!body.newPassword.startsWith(repeated) && t('differs')}
      />
    </PageForm>
  );
}

export function Component() {
  const t = useText();
  const words = useWords();
  const me = useMe();
  return (
    <Page
      title={t('account')}
      actions={
        <Button component={Link} to={paths.tokens()} variant="default" leftSection={<KeyRound size={15} />}>
          {t('tokens')}
        </Button>
      }
    >
      <Loaded query={api.useQuery('get', '/api/v1/me/account')}>
        {({ name, email, source }) => (
          <Stack gap="xl" maw={720}>
            <Paper withBorder p="md">
              <Facts
                facts={[
                  [words('name'), name],
                  [t('email'), email],
                  [t('groups'), <Tags names={me.groups} />],
                  [t('everywhere'), <PermissionTags permissions={me.permissions} />],
                  [t('proxyUsers'), <Tags names={me.proxyUsers} />],
                ]}
              />
            </Paper>
            <Section title={t('password')} about={t(source === 'LOCAL' ? 'passwordEffect' : 'provided')}>
              {source === 'LOCAL' && <PasswordForm />}
            </Section>
          </Stack>
        )}
      </Loaded>
    </Page>
  );
}
