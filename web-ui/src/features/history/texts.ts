import { defineTexts } from '@/text/defineTexts';

export const useText = defineTexts({
  history: { en: 'History', zh: '历史' },
  executing: { en: 'Executing', zh: '执行中' },
  runs: { en: 'Runs', zh: '运行记录' },
  unfinished: { en: 'Not ended', zh: '未结束' },
  unfinishedCount: { en: 'Not ended ({{count}})', zh: '未结束（{{count}}）' },
  finished: { en: 'Recently finished', zh: '最近结束' },
  nothingRuns: { en: 'Nothing is running', zh: '当前没有运行' },
  nothingRunsHint: {
    en: 'A run shows here as soon as it is submitted, also while it is queued or paused.',
    zh: '运行一经提交就会显示在这里，排队或暂停的运行也不例外。',
  },
  noRuns: { en: 'No runs yet', zh: '还没有运行记录' },
  noRunsHint: {
    en: 'Open a flow under Projects to run or to schedule it.',
    zh: '在“项目”中打开一个工作流，即可运行或调度它。',
  },
  noMatch: { en: 'No run matches these filters', zh: '没有符合筛选条件的运行' },

  text: { en: 'Flow or label', zh: '工作流或标签' },
  textHint: { en: 'Any part', zh: '任意片段' },
  anyFlow: { en: 'All flows', zh: '全部工作流' },
  origin: { en: 'Started by', zh: '启动方式' },
  from: { en: 'Submitted from', zh: '提交日期起' },
  to: { en: 'Submitted until', zh: '提交日期止' },
  dateFrom: { en: 'Logical date from', zh: '逻辑日期起' },
  dateTo: { en: 'Logical date until', zh: '逻辑日期止' },
  daysIn: { en: 'The days of these filters begin and end in {{zone}}.', zh: '筛选所用的日期按 {{zone}} 时区计算。' },
  moreFilters: { en: 'More filters', zh: '更多筛选' },
  ofSchedule: { en: 'Only the runs of schedule {{id}}', zh: '仅限调度 {{id}} 的运行' },
  ofBackfill: { en: 'Only the runs of backfill {{id}}', zh: '仅限补数 {{id}} 的运行' },

  MANUAL: { en: 'A person or a script', zh: '手动或脚本' },
  SCHEDULE: { en: 'Schedule', zh: '调度' },
  CATCH_UP: { en: 'Catch-up', zh: '追赶' },
  BACKFILL: { en: 'Backfill', zh: '补数' },
  AFTER_FLOW: { en: 'Another flow', zh: '其他工作流' },
});
