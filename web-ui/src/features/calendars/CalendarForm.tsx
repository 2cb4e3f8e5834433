import { Checkbox, FileInput, Group, SimpleGrid, Text, Textarea } from '@mantine/core';
import { useState } from 'react';
import { http } from '@/api/client';
import type { Calendar } from '@/api/types';
import { ActionForm } from '@/parts/dialogs';
import { useNameField } from '@/parts/fields';
import { useChangeSearch } from '@/parts/useSearchParam';
import { useWords } from '@/text/words';
import { useText } from './texts';
import { useWeekdayName, week, type Weekday } from './week';

interface Props {
  edit?: Calendar;
  taken?: string[];
  close: () => void;
}

const datesIn = (text: string) => text.split(/[\s,;，；、]+/).filter(Boolean);

export function CalendarForm({ edit, taken = [], close }: Props) {
  const t = useText();
  const words = useWords();
  const dayName = useWeekdayName();
  const changeSearch = useChangeSearch();
  const { name, field, blocked } = useNameField(edit?.name, (typed) => taken.includes(typed));
  const [weekend, setWeekend] = useState<Weekday[]>(edit?.weekend ?? ['SATURDAY', 'SUNDAY']);
  const [lists, setLists] = useState({
    holidays: edit?.holidays.join('\n') ?? '',
    workdays: edit?.workdays.join('\n') ?? '',
  });
  const [file, setFile] = useState<File | null>(null);

  async function save() {
    const path = { name };
    await (file
      ? http.PUT('/api/v1/calendars/{name}/icalendar', {
          // A list that is left out means the usual weekend, and one empty value means none.
          params: { path, query: { weekend } },
          querySerializer: () => `weekend=${weekend.join(',')}`,
          headers: { 'Content-Type': 'text/calendar' },
          body: '',
          bodySerializer: () => file,
        })
      : http.PUT('/api/v1/calendars/{name}', {
          params: { path },
          body: { weekend, holidays: datesIn(lists.holidays), workdays: datesIn(lists.workdays) },
        }));
    changeSearch({ calendar: name });
  }

  return (
    <ActionForm action={words(edit ? 'save' : 'create')} disabled={blocked} run={save} close={close}>
      {field}
      <Checkbox.Group label={t('weekend')} value={weekend} onChange={setWeekend}>
        <Group gap="sm" mt={4}>
          {week.map((day) => (
            <Checkbox key={day} value={day} label={dayName(day)} />
          ))}
        </Group>
      </Checkbox.Group>
      <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="xs">
        {(['holidays', 'workdays'] as const).map((list) => (
          <Textarea
            key={list}
            label={t(list)}
            placeholder={t('datesHint')}
            rows={8}
            disabled={file !== null}
            value={lists[list]}
            onChange={(event) => setLists({ ...lists, [list]: event.target.value })}
          />
        ))}
      </SimpleGrid>
      <FileInput
        label={t('file')}
        description={t('fileHint')}
        placeholder={t('pickFile')}
        accept=".ics,text/calendar"
        clearable
        clearButtonProps={{ 'aria-label': words('remove') }}
        value={file}
        onChange={setFile}
      />
      {edit && <Text size="sm">{t('follows')}</Text>}
    </ActionForm>
  );
}
