import { defineTexts } from '@/text/defineTexts';

export const useText = defineTexts({
  calendars: { en: 'Calendars', zh: '日历' },
  none: { en: 'No calendars', zh: '没有日历' },
  about: {
    en: 'A calendar says which days are worked. A schedule that keeps to one skips days off, or moves them. Admins make calendars.',
    zh: '日历规定哪些天是工作日。使用日历的调度会跳过或顺延休息日。日历由管理员创建。',
  },
  newCalendar: { en: 'New calendar', zh: '新建日历' },
  removeBody: {
    en: 'This cannot be undone. A calendar that a schedule keeps to cannot be deleted.',
    zh: '此操作无法撤销。仍有调度在使用的日历不能删除。',
  },
  weekend: { en: 'Weekend', zh: '周末' },
  holidays: { en: 'Holidays', zh: '节假日' },
  workdays: { en: 'Make-up working days', zh: '调休工作日' },
  lastHoliday: { en: 'Last holiday', zh: '最后一个节假日' },
  saved: { en: 'Saved', zh: '保存' },
  datesHint: { en: 'One date a line, as YYYY-MM-DD', zh: '每行一个日期，格式为 YYYY-MM-DD' },
  file: { en: 'Or an iCalendar file', zh: '或使用 iCalendar 文件' },
  fileHint: { en: 'Its events replace both lists.', zh: '文件中的事件将取代以上两个列表。' },
  pickFile: { en: 'Choose a .ics file', zh: '选择 .ics 文件' },
  follows: { en: 'Schedules that keep to it follow at once.', zh: '使用此日历的调度会立即随之改变。' },
  yearOf: { en: '{{name}} in {{year}}', zh: '{{name}}（{{year}} 年）' },
  yearBefore: { en: 'The year before', zh: '上一年' },
  yearAfter: { en: 'The year after', zh: '下一年' },
  holiday: { en: 'Holiday', zh: '节假日' },
  workday: { en: 'Make-up working day', zh: '调休工作日' },
});
