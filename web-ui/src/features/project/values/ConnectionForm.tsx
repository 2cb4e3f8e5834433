import { Autocomplete, Button, Fieldset, Group, Stack, TextInput } from '@mantine/core';
import { Plus, X } from 'lucide-react';
import { useState } from 'react';
import { http } from '@/api/client';
import type { Schemas } from '@/api/types';
import { ActionForm } from '@/parts/dialogs';
import { SecretField } from '@/parts/fields';
import { IconButton } from '@/parts/IconButton';
import { useWords } from '@/text/words';
import { type FormProps, useEntryFields } from './Entries';
import { arrange, changeOf, isInUse, kinds, type Setting, settingsOf } from './settings';
import { useText } from './texts';

interface LineProps {
  setting: Setting;
  repeated: boolean;
  /** With nothing, it is removed. */
  onChange: (setting?: Setting) => void;
}

function SettingLine({ setting, repeated, onChange }: LineProps) {
  const t = useText();
  const words = useWords();
  const { key, value, secret, stored, added } = setting;
  const field = {
    label: added ? words('value') : key,
    flex: 2,
    value,
    onChange: ({ target }: { target: { value: string } }) => onChange({ ...setting, value: target.value }),
  };
  return (
    <Group gap="xs" wrap="nowrap" align="flex-end">
      {added && (
        <TextInput
          label={t('setting')}
          flex={1}
          required
          autoFocus
          inputWrapperOrder={['label', 'error', 'input']}
          value={key}
          error={repeated && t('twice')}
          onChange={({ target }) => onChange({ ...setting, key: target.value })}
        />
      )}
      {secret ? (
        <SecretField {...field} placeholder={t(stored ? 'keep' : 'writeOnly')} />
      ) : (
        <TextInput {...field} autoComplete="off" spellCheck={false} />
      )}
      {(added ?? stored) && (
        <Group mb={3}>
          <IconButton label={t('removeSetting', { name: key })} icon={X} onClick={() => onChange()} />
        </Group>
      )}
    </Group>
  );
}

export function ConnectionForm(props: FormProps<Schemas['ConnectionView']>) {
  const t = useText();
  const words = useWords();
  const { existing, close } = props;
  const { nameField, lastFields, blocked, params, body } = useEntryFields(props);
  const [kind, setKind] = useState(existing?.kind ?? 'jdbc');
  const [settings, setSettings] = useState(arrange(kind, existing ? settingsOf(existing) : []));
  const isRepeated = (setting: Setting) =>
    !!setting.added &&
    settings.some((other) => other !== setting && other.key.trim() === setting.key.trim() && isInUse(other));
  const run = () =>
    http.PUT('/api/v1/projects/{project}/connections/{name}', {
      params,
      body: { ...body, kind, ...changeOf(settings, existing?.secrets ?? []) },
    });

  function change(index: number, setting?: Setting) {
    setSettings(setting ? settings.with(index, setting) : arrange(kind, settings.toSpliced(index, 1)));
  }

  return (
    <ActionForm action={words('save')} disabled={blocked || settings.some(isRepeated)} run={run} close={close}>
      {nameField}
      <Autocomplete
        label={t('kind')}
        description={t('kindHint')}
        required
        data={kinds}
        filter={({ options }) => options}
        openOnFocus={false}
        value={kind}
        onChange={(typed) => {
          setKind(typed);
          setSettings(arrange(typed, settings));
        }}
      />
      <Fieldset legend={t('settings')} p="sm" miw={0}>
        <Stack gap="xs">
          {settings.map((setting, index) => (
            <SettingLine
              key={index}
              setting={setting}
              repeated={isRepeated(setting)}
              onChange={(changed) => change(index, changed)}
            />
          ))}
          <Group gap="xs">
            {[false, true].map((secret) => (
              <Button
                key={String(secret)}
                size="xs"
                variant="default"
                leftSection={<Plus size={14} />}
                onClick={() => setSettings([...settings, { key: '', value: '', secret, added: true }])}
              >
                {t(secret ? 'addSecret' : 'addSetting')}
              </Button>
            ))}
          </Group>
        </Stack>
      </Fieldset>
      {lastFields}
    </ActionForm>
  );
}
