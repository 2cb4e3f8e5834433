import { Checkbox, NativeSelect, NumberInput, SimpleGrid, Stack, Text, TextInput } from '@mantine/core';
import type { Schedule, Schemas } from '@/api/types';
import { RecipientsInput } from '@/launch/RecipientFields';
import { useText } from './texts';

export type BackfillRequest = Schemas['BackfillRequest'];

const reprocessing = ['NONE', 'FAILED', 'ALL'] as const;

interface Props {
  schedules: Schedule[];
  schedule: Schedule;
  value: BackfillRequest;
  onChange: (change: Partial<BackfillRequest>) => void;
}

export function BackfillFields({ schedules, schedule, value, onChange }: Props) {
  const t = useText();
  const { project, flow, maxActiveRuns } = value.run;
  return (
    <Stack gap="xs">
      <NativeSelect
        label={t('schedule')}
        description={schedule.words}
        data={schedules.map(({ name }) => name)}
        value={schedule.name}
        // The options that were filled in from one schedule are not meant for another.
        onChange={(event) => onChange({ schedule: event.target.value, run: { project, flow, maxActiveRuns } })}
      />
      <SimpleGrid cols={2} spacing="xs">
        {(['from', 'to'] as const).map((end) => (
          <TextInput
            key={end}
            label={t(end)}
            placeholder="YYYY-MM-DD"
            required
            value={value[end]}
            onChange={(event) => onChange({ [end]: event.target.value })}
          />
        ))}
      </SimpleGrid>
      <Text size="xs" c="dimmed" mt={-4}>
        {t('rangeHint', { zone: schedule.zone })}
      </Text>
      <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="xs">
        <NativeSelect
          label={t('reprocess')}
          data={reprocessing.map((each) => ({ value: each, label: t(each) }))}
          value={value.reprocess ?? 'NONE'}
          onChange={(event) => onChange({ reprocess: reprocessing.find((each) => each === event.target.value) })}
        />
        <NumberInput
          label={t('atOnce')}
          placeholder={t('atOnceHint')}
          min={1}
          allowDecimal={false}
          hideControls
          value={maxActiveRuns ?? ''}
          onChange={(count) => onChange({ run: { ...value.run, maxActiveRuns: Number(count) || null } })}
        />
      </SimpleGrid>
      <RecipientsInput
        label={t('summaryTo')}
        value={value.summaryTo ?? []}
        onChange={(summaryTo) => onChange({ summaryTo })}
      />
      <Checkbox
        mt={4}
        label={t('reverse')}
        checked={!!value.reverse}
        onChange={(event) => onChange({ reverse: event.target.checked })}
      />
      {!!value.only?.length && <Text size="sm">{t('only', { jobs: value.only.join(', ') })}</Text>}
    </Stack>
  );
}
