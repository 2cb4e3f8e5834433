import { useLanguage } from '@/text/defineTexts';
import { dayMillis } from '@/time/days';
import { formatWeekday } from '@/time/format';

export const week = ['MONDAY', 'TUESDAY', 'WEDNESDAY', 'THURSDAY', 'FRIDAY', 'SATURDAY', 'SUNDAY'] as const;
export type Weekday = (typeof week)[number];

const aMonday = Date.UTC(2024, 0, 1);

export function useWeekdayName() {
  const language = useLanguage();
  return (day: Weekday) => formatWeekday(aMonday + week.indexOf(day) * dayMillis, 'UTC', language);
}
