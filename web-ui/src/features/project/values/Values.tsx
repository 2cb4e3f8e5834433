import { Stack, Text, Textarea } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { EyeOff } from 'lucide-react';
import { api, http } from '@/api/client';
import type { Schemas } from '@/api/types';
import { ActionForm } from '@/parts/dialogs';
import { SecretField } from '@/parts/fields';
import { ToneBadge } from '@/status/StatusBadge';
import { useWords } from '@/text/words';
import { Entries, type FormProps, useEntryFields } from './Entries';
import { useText } from './texts';

function VariableForm(props: FormProps<Schemas['VariableView']>) {
  const words = useWords();
  const { nameField, lastFields, blocked, params, body } = useEntryFields(props);
  const [value, setValue] = useInputState(props.existing?.value ?? '');
  const run = () => http.PUT('/api/v1/projects/{project}/variables/{name}', { params, body: { ...body, value } });
  return (
    <ActionForm action={words('save')} disabled={blocked} run={run} close={props.close}>
      {nameField}
      <Textarea label={words('value')} autosize maxRows={10} data-autofocus value={value} onChange={setValue} />
      {lastFields}
    </ActionForm>
  );
}

function SecretForm(props: FormProps<Schemas['SecretView']>) {
  const t = useText();
  const words = useWords();
  const { nameField, lastFields, blocked, params, body } = useEntryFields(props);
  const [value, setValue] = useInputState('');
  const run = () =>
    http.PUT('/api/v1/projects/{project}/secrets/{name}', { params, body: { ...body, value: value || undefined } });
  return (
    <ActionForm action={words('save')} disabled={blocked} run={run} close={props.close}>
      {nameField}
      <SecretField
        label={words('value')}
        description={props.existing && t('keep')}
        required={!props.existing}
        data-autofocus
        value={value}
        onChange={setValue}
      />
      {lastFields}
    </ActionForm>
  );
}

export function Values({ project }: { project: string }) {
  const t = useText();
  const words = useWords();
  const call = { params: { path: { project } } };
  return (
    <Stack gap="xl">
      <Entries
        project={project}
        sort="variables"
        query={api.useQuery('get', '/api/v1/projects/{project}/variables', call)}
        Form={VariableForm}
        column={{
          title: words('value'),
          cell: ({ value }) => (
            <Text size="xs" ff="monospace" lineClamp={6} miw={80} className="verbatim">
              {value}
            </Text>
          ),
        }}
      />
      <Entries
        project={project}
        sort="secrets"
        query={api.useQuery('get', '/api/v1/projects/{project}/secrets', call)}
        Form={SecretForm}
        column={{
          title: words('value'),
          cell: () => (
            <ToneBadge tone="neutral" icon={EyeOff}>
              {t('hidden')}
            </ToneBadge>
          ),
        }}
      />
    </Stack>
  );
}
