import { Stack, TagsInput, Text } from '@mantine/core';
import type { Schemas } from '@/api/types';
import { useText } from './texts';

type Notifications = Schemas['Notifications'];

const byDefault: Notifications = { onFirstFailure: true, onLastFailure: false };
const kinds = ['FAILURE', 'FIRST_FAILURE', 'SUCCESS', 'DEADLINE'] as const;

/** Azkaban's two lists of addresses become recipients like any other, so that they can be seen and changed. */
function recipientsOf({ alerts, successEmails, failureEmails, onFirstFailure }: Notifications) {
  const withMail = (kind: string, addresses: string[] | null | undefined) => [
    ...new Set([...(alerts?.[kind] ?? []), ...(addresses ?? []).map((address) => `mailto:${address}`)]),
  ];
  return {
    ...alerts,
    SUCCESS: withMail('SUCCESS', successEmails),
    FAILURE: withMail('FAILURE', failureEmails),
    FIRST_FAILURE: withMail('FIRST_FAILURE', onFirstFailure ? failureEmails : []),
  } as Record<string, string[]>;
}

interface Props {
  value: Notifications | null | undefined;
  onChange: (value: Notifications) => void;
}

export function RecipientFields({ value, onChange }: Props) {
  const t = useText();
  const notifications = value ?? byDefault;
  const recipients = recipientsOf(notifications);
  function change(kind: string, names: string[]) {
    const typed = names.map((name) => (name.includes('@') ? name.replace(/^(mailto:)?/i, 'mailto:') : name));
    onChange({ ...notifications, successEmails: [], failureEmails: [], alerts: { ...recipients, [kind]: typed } });
  }
  return (
    <Stack gap="xs">
      <Text size="xs" c="dimmed">
        {t('recipientsHint')}
      </Text>
      {kinds.map((kind) => (
        <TagsInput
          key={kind}
          label={t(kind)}
          splitChars={[',', ';', ' ']}
          value={recipients[kind]?.map((name) => name.replace(/^mailto:/, '')) ?? []}
          onChange={(names) => change(kind, names)}
        />
      ))}
    </Stack>
  );
}
