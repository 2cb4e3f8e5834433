import { defineTexts } from '@/text/defineTexts';

export const useText = defineTexts({
  title: { en: 'Audit trail', zh: '审计记录' },
  about: {
    en: 'Who changed what, who logged in, and what was refused.',
    zh: '谁修改了什么、谁登录过，以及被拒绝的操作。',
  },
  search: { en: 'Search all columns', zh: '搜索所有列' },
  from: { en: 'From', zh: '起始时间' },
  to: { en: 'Before', zh: '截止时间' },
  action: { en: 'Action', zh: '操作' },
  outcome: { en: 'Outcome', zh: '结果' },
  anyOutcome: { en: 'Any outcome', zh: '全部结果' },
  DONE: { en: 'Done', zh: '完成' },
  REFUSED: { en: 'Refused', zh: '被拒绝' },
  FAILED: { en: 'Failed', zh: '失败' },
  UNCONFIRMED: { en: 'Unconfirmed', zh: '未确认' },
  export: { en: 'Export', zh: '导出' },
  unknownUser: { en: 'Unknown name', zh: '未知用户' },
  none: { en: 'No entry matches', zh: '没有匹配的记录' },
  noneHint: { en: 'The user, project and action have to be given in full.', zh: '用户、项目和操作需填写完整名称。' },
});
