import { Anchor } from '@mantine/core';
import { CalendarDays } from 'lucide-react';
import { api, http } from '@/api/client';
import type { Calendar } from '@/api/types';
import { DeleteButton, EditButton, NewButton } from '@/parts/buttons';
import { useActionsColumn } from '@/parts/cells';
import type { Column } from '@/parts/DataTable';
import { Empty } from '@/parts/Empty';
import { Loaded } from '@/parts/Loaded';
import { LongTable } from '@/parts/LongTable';
import { Note } from '@/parts/Note';
import { Section } from '@/parts/Section';
import { useSearchParam } from '@/parts/useSearchParam';
import { useCan } from '@/session/access';
import { useWords } from '@/text/words';
import { Time } from '@/time/Time';
import { CalendarForm } from './CalendarForm';
import { useText } from './texts';
import { useWeekdayName } from './week';
import { Year } from './Year';

function CalendarList({ calendars }: { calendars: Calendar[] }) {
  const t = useText();
  const words = useWords();
  const dayName = useWeekdayName();
  const isAdmin = useCan()('ADMIN');
  const [chosen, choose] = useSearchParam('calendar');
  const shown = calendars.find(({ name }) => name === chosen) ?? calendars[0];
  const taken = calendars.map(({ name }) => name);
  const columns: Column<Calendar>[] = [
    {
      title: words('name'),
      cell: ({ name }) => (
        <Anchor component="button" inherit fw={600} aria-pressed={name === shown?.name} onClick={() => choose(name)}>
          {name}
        </Anchor>
      ),
    },
    { title: t('weekend'), cell: ({ weekend }) => weekend.map(dayName).join(', ') || '–' },
    { title: t('holidays'), minor: true, cell: ({ holidays }) => holidays.length },
    { title: t('workdays'), minor: true, cell: ({ workdays }) => workdays.length },
    { title: t('lastHoliday'), minor: true, cell: ({ holidays }) => holidays.at(-1) ?? '–' },
    {
      title: t('saved'),
      minor: true,
      cell: ({ savedAt, savedBy }) => (
        <>
          <Time value={savedAt} precision="minute" />
          <Note>{savedBy}</Note>
        </>
      ),
    },
  ];
  const actions = useActionsColumn()(isAdmin, (calendar: Calendar) => (
    <>
      <EditButton name={calendar.name} size="lg" form={(close) => <CalendarForm edit={calendar} close={close} />} />
      <DeleteButton
        name={calendar.name}
        effect={t('removeBody')}
        run={() => http.DELETE('/api/v1/calendars/{name}', { params: { path: { name: calendar.name } } })}
      />
    </>
  ));
  const create = isAdmin && (
    <NewButton
      quiet
      label={t('newCalendar')}
      size="lg"
      form={(close) => <CalendarForm taken={taken} close={close} />}
    />
  );
  return (
    <Section title={t('calendars')} about={t('about')} actions={create}>
      <LongTable
        label={t('calendars')}
        rows={calendars}
        rowKey={({ name }) => name}
        columns={[...columns, ...actions]}
        empty={<Empty icon={CalendarDays} title={t('none')} />}
      />
      {shown && <Year calendar={shown} />}
    </Section>
  );
}

export function Calendars() {
  return <Loaded query={api.useQuery('get', '/api/v1/calendars')}>{(all) => <CalendarList calendars={all} />}</Loaded>;
}
