import { Progress, Text } from '@mantine/core';
import { Hourglass } from 'lucide-react';
import type { Backfill } from '@/api/types';
import { StatusBadge, ToneBadge } from '@/status/StatusBadge';
import { LogicalDate } from '@/time/Time';
import { useText } from './texts';

export function BackfillBadge({ status }: Pick<Backfill, 'status'>) {
  const t = useText();
  return status === 'CANCELLING' ? (
    <ToneBadge tone="warning" icon={Hourglass}>
      {t(status)}
    </ToneBadge>
  ) : (
    <StatusBadge status={status} />
  );
}

export function DateRange({ backfill: { first, last, zone } }: { backfill: Backfill }) {
  return (
    <>
      <LogicalDate dates={{ date: first, zone }} /> – <LogicalDate dates={{ date: last, zone }} />
    </>
  );
}

const tones = [
  ['leftAlone', 'neutral'],
  ['succeeded', 'good'],
  ['failed', 'bad'],
  ['active', 'active'],
] as const;

/** A bar, with the same in words. */
export function BackfillProgress({ progress, large }: Pick<Backfill, 'progress'> & { large?: boolean }) {
  const t = useText();
  const parts = (['succeeded', 'failed', 'active', 'leftAlone', 'leftFailed', 'notReached'] as const)
    .filter((part) => progress[part] > 0)
    .map((part) => t(part, { count: progress[part] }));
  const done = progress.succeeded + progress.failed + progress.leftAlone;
  return (
    <div role={large ? 'status' : undefined}>
      <Progress.Root size={large ? 'xl' : 'md'} miw={90} mb={4} aria-hidden>
        {tones.map(([part, tone]) => (
          <Progress.Section
            key={part}
            data-tone={tone}
            color="var(--tone-solid)"
            value={(100 * progress[part]) / progress.dates}
          />
        ))}
      </Progress.Root>
      <Text size={large ? 'sm' : 'xs'}>
        <b>{t('done', { done, count: progress.dates })}</b> · {parts.join(' · ')}
      </Text>
    </div>
  );
}
