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

interface InputProps {
  label: string;
  /** To choose from. */
  channels?: string[];
  value: string[] | undefined;
  onChange: (recipients: string[]) => void;
}

/** Channels and mail addresses. An address is typed and shown without its `mailto:`. */
export function RecipientsInput({ label, channels, value = [], onChange }: InputProps) {
  return (
    <TagsInput
      label={label}
      data={channels}
      splitChars={[',', ';', ' ']}
      value={value.map((name) => name.replace(/^mailto:/, ''))}
      onChange={(names) =>
        onChange(names.map((name) => (name.includes('@') ? name.replace(/^(mailto:)?/i, 'mailto:') : name)))
      }
    />
  );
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
    onChange({ ...notifications, successEmails: [], failureEmails: [], alerts: { ...recipients, [kind]: names } });
  }
  return (
    <Stack gap="xs">
      <Text size="xs" c="dimmed">
        {t('recipientsHint')}
      </Text>
      {kinds.map((kind) => (
        <RecipientsInput
          key={kind}
          label={t(kind)}
          value={recipients[kind]}
          onChange={(names) => change(kind, names)}
        />
      ))}
    </Stack>
  );
}
