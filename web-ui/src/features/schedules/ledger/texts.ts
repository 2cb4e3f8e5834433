import { defineTexts } from '@/text/defineTexts';

export const useText = defineTexts({
  ledger: { en: 'Ledger', zh: '到期记录' },
  due: { en: 'Due', zh: '到期时间' },
  outcome: { en: 'Outcome', zh: '结果' },
  from: { en: 'Due from', zh: '到期日期起' },
  to: { en: 'Due until', zh: '到期日期止' },
  several: { en: '{{count}} times, the last at', zh: '共 {{count}} 次，最后一次为' },
  countless: { en: 'Over 1,000 times, the last at', zh: '超过 1000 次，最后一次为' },
  empty: { en: 'Nothing has been due yet', zh: '尚未到期' },
  emptyHint: {
    en: 'Each due time is recorded here, with the run that it started or the reason why it started none.',
    zh: '每个到期时间都会记录在这里，包括它启动的运行，或未启动的原因。',
  },
  noMatch: { en: 'No due time matches these filters', zh: '没有符合筛选条件的记录' },
  RAN: { en: 'Started', zh: '已启动' },
  OVERLAP: { en: 'Overlap', zh: '因重叠跳过' },
  PAUSED: { en: 'Paused', zh: '已暂停' },
  MISSED: { en: 'Missed', zh: '已错过' },
  LOCKED: { en: 'Locked', zh: '已锁定' },
  HOLIDAY: { en: 'Day off', zh: '休息日' },
  SUSPENDED: { en: 'Suspended', zh: '已挂起' },
  REFUSED: { en: 'Refused', zh: '被拒绝' },
});
