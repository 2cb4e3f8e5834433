import { Group, Stack, Text } from '@mantine/core';
import { Check, CircleHelp, Clock, RotateCw, X } from 'lucide-react';
import type { Schemas } from '@/api/types';
import { ToneBadge } from '@/status/StatusBadge';
import { useText } from './texts';

const looks = {
  QUEUED: { tone: 'waiting', icon: Clock },
  RETRYING: { tone: 'warning', icon: RotateCw },
  SENT: { tone: 'good', icon: Check },
  GIVEN_UP: { tone: 'bad', icon: X },
  UNKNOWN_CHANNEL: { tone: 'bad', icon: CircleHelp },
} as const;

/** What became of an alert for each of its recipients. */
export function Receipts({ receipts }: { receipts: Schemas['Receipt'][] }) {
  const t = useText();
  return (
    <Stack gap={6} fz="sm" className="prose">
      {receipts.map(({ recipient, state, error }) => (
        <div key={recipient}>
          <Group gap="2px 8px">
            <ToneBadge {...looks[state]}>{t(state)}</ToneBadge>
            {recipient.replace(/^mailto:/, '')}
          </Group>
          {error && (
            <Text size="xs" c="dimmed" mt={2}>
              {error}
            </Text>
          )}
        </div>
      ))}
    </Stack>
  );
}
