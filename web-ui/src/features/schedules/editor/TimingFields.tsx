import { Button, Group, NativeSelect, SegmentedControl, Select, SimpleGrid, TextInput } from '@mantine/core';
import { useState } from 'react';
import { api } from '@/api/client';
import type { Schemas } from '@/api/types';
import { including } from '@/parts/including';
import { zones } from '@/time/zone';
import { useText } from './texts';

export type Timing = Schemas['Timing'];

const kinds = ['cron', 'every', 'period', 'at'] as const;
type Kind = (typeof kinds)[number];

export const kindOf = (timing: Timing) => kinds.find((kind) => timing[kind] != null) ?? 'cron';

const presets = [
  ['hourly', '0 * * * *'],
  ['daily', '0 2 * * *'],
  ['weekdays', '0 2 * * MON-FRI'],
  ['weekly', '0 2 * * MON'],
  ['monthly', '0 2 1 * *'],
] as const;

/** The first of each is the server's default. */
const choices = {
  date: ['INTERVAL_START', 'DUE', 'DAY_BEFORE'],
  catchup: ['LATEST', 'ALL', 'NONE'],
  onHoliday: ['SKIP', 'MOVE'],
} as const;

export function TimingFields({ value, onChange }: { value: Timing; onChange: (value: Timing) => void }) {
  const t = useText();
  const calendars = api.useQuery('get', '/api/v1/calendars').data?.map(({ name }) => name) ?? [];
  const kind = kindOf(value);
  // What was typed for another kind is still there on going back to it.
  const [drafts, setDrafts] = useState<Partial<Record<Kind, string | null>>>({});
  // Only Azkaban's calls set this, so it is shown only where it is in use.
  const [hasEndDue] = useState(value.endDue != null);
  const set = (change: Timing) => onChange({ ...value, ...change });

  function switchTo(next: Kind) {
    setDrafts({ ...drafts, [kind]: value[kind] });
    set({ [kind]: null, [next]: drafts[next] ?? '', ...(next === 'at' && { start: null, end: null, endDue: null }) });
  }

  const text = (field: 'start' | 'end' | 'endDue') => (
    <TextInput
      label={t(field)}
      placeholder={t('dateHint')}
      value={value[field] ?? ''}
      onChange={(event) => set({ [field]: event.target.value || null })}
    />
  );
  const choice = (field: keyof typeof choices) => (
    <NativeSelect
      label={t(field)}
      data={choices[field].map((each) => ({ value: each, label: t(each) }))}
      value={value[field] ?? choices[field][0]}
      onChange={(event) => set({ [field]: event.target.value })}
    />
  );

  return (
    <>
      <SegmentedControl
        aria-label={t('kind')}
        mt={4}
        // Periods come from Azkaban's calls; a cron expression says the same more plainly.
        data={kinds
          .filter((each) => each !== 'period' || each === kind || each in drafts)
          .map((each) => ({ value: each, label: t(each) }))}
        value={kind}
        onChange={switchTo}
      />
      <TextInput
        label={t(`${kind}Field`)}
        description={t(`${kind}Hint`)}
        required
        autoComplete="off"
        spellCheck={false}
        styles={{ input: { fontFamily: 'var(--mantine-font-family-monospace)' } }}
        value={value[kind] ?? ''}
        onChange={(event) => set({ [kind]: event.target.value })}
      />
      {kind === 'cron' && (
        <Group gap={4}>
          {presets.map(([name, cron]) => (
            <Button key={name} size="compact-xs" variant="default" onClick={() => set({ cron })}>
              {t(name)}
            </Button>
          ))}
        </Group>
      )}
      <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="xs">
        <Select
          label={t('timezone')}
          placeholder={t('serverZone')}
          searchable
          limit={50}
          allowDeselect={false}
          data={including(zones, value.timezone)}
          value={value.timezone ?? null}
          onChange={(timezone) => set({ timezone })}
        />
        {choice('date')}
        {kind !== 'at' && text('start')}
        {kind !== 'at' && text('end')}
        {choice('catchup')}
        <NativeSelect
          label={t('calendar')}
          data={[{ value: '', label: t('noCalendar') }, ...including(calendars, value.calendar)]}
          value={value.calendar ?? ''}
          onChange={({ target }) =>
            set(target.value ? { calendar: target.value } : { calendar: null, onHoliday: null })
          }
        />
        {value.calendar && choice('onHoliday')}
        {hasEndDue && kind !== 'at' && text('endDue')}
      </SimpleGrid>
    </>
  );
}
