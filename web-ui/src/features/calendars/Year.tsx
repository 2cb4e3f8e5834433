import { Group, Paper, Title } from '@mantine/core';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import { useState } from 'react';
import type { Calendar } from '@/api/types';
import { IconButton } from '@/parts/IconButton';
import { useLanguage } from '@/text/defineTexts';
import { useText } from './texts';
import { useWeekdayName, week } from './week';
import classes from './Year.module.css';

const kinds = ['weekend', 'holiday', 'workday'] as const;
const tones = { weekend: 'neutral', holiday: 'bad', workday: 'active' };

type KindOf = (day: Date) => (typeof kinds)[number] | undefined;

const columnOf = (day: Date) => (day.getUTCDay() + 6) % 7;
const upTo = (length: number) => Array.from({ length }, (_, index) => index);

function Month({ year, month, kindOf }: { year: number; month: number; kindOf: KindOf }) {
  const t = useText();
  const dayName = useWeekdayName();
  const first = new Date(Date.UTC(year, month, 1));

  function cell(place: number) {
    const day = new Date(Date.UTC(year, month, 1 + place - columnOf(first)));
    if (day.getUTCMonth() !== month) {
      return <td key={place} />;
    }
    const kind = kindOf(day);
    return (
      <td key={place} className={kind && classes[kind]} data-tone={kind && tones[kind]} title={kind && t(kind)}>
        {day.getUTCDate()}
      </td>
    );
  }

  return (
    <table className={classes.month}>
      <caption>{first.toLocaleString(useLanguage(), { month: 'long', timeZone: 'UTC' })}</caption>
      <thead>
        <tr>
          {week.map((day) => (
            <th key={day}>{dayName(day)}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {upTo(6).map((row) => (
          <tr key={row}>{upTo(7).map((column) => cell(row * 7 + column))}</tr>
        ))}
      </tbody>
    </table>
  );
}

/** A calendar's days off, a year at a time. */
export function Year({ calendar }: { calendar: Calendar }) {
  const t = useText();
  const [year, setYear] = useState(() => new Date().getFullYear());
  const holidays = new Set(calendar.holidays);
  const workdays = new Set(calendar.workdays);
  const weekend = calendar.weekend.map((day) => week.indexOf(day));
  const kindOf: KindOf = (day) => {
    const date = day.toISOString().slice(0, 10);
    if (workdays.has(date)) {
      return 'workday';
    }
    return holidays.has(date) ? 'holiday' : weekend.includes(columnOf(day)) ? 'weekend' : undefined;
  };
  return (
    <Paper withBorder p="sm">
      <Group gap="xs" mb="sm">
        <IconButton label={t('yearBefore')} icon={ChevronLeft} onClick={() => setYear(year - 1)} />
        <IconButton label={t('yearAfter')} icon={ChevronRight} onClick={() => setYear(year + 1)} />
        <Title order={2} mr="auto" className="prose">
          {t('yearOf', { name: calendar.name, year })}
        </Title>
        <Group gap={6} fz="xs">
          {kinds.map((kind) => (
            <span key={kind} className={`${classes.key} ${classes[kind]}`} data-tone={tones[kind]}>
              {t(kind)}
            </span>
          ))}
        </Group>
      </Group>
      <div className={classes.year}>
        {upTo(12).map((month) => (
          <Month key={month} {...{ year, month, kindOf }} />
        ))}
      </div>
    </Paper>
  );
}
