import { defineTexts } from '@/text/defineTexts';

export const useText = defineTexts({
  toStart: { en: 'Go to the start', zh: '跳到开头' },
  follow: { en: 'Follow the end', zh: '跟随末尾' },
  wrap: { en: 'Wrap long lines', zh: '自动换行' },
  linkToLine: { en: 'Link to this line', zh: '链接到此行' },
  position: { en: 'Position in the log', zh: '日志中的位置' },
  searchLogs: { en: 'Search the logs', zh: '搜索日志' },
  searchHint: {
    en: 'Type some words of a line, in any letter case, and press Enter.',
    zh: '输入某一行中的文字（不区分大小写），然后按回车。',
  },
  endSearch: { en: 'End the search', zh: '结束搜索' },
  matchingLines: { en: 'Matching lines', zh: '匹配的行' },
  matches: { one: '1 line matches', en: '{{count}} lines match', zh: '共 {{count}} 行匹配' },
  matchesSoFar: { one: '1 line so far', en: '{{count}} lines so far', zh: '已找到 {{count}} 行' },
  searchOn: { en: 'Find more', zh: '继续查找' },
  attempt: { en: 'attempt {{number}}', zh: '第 {{number}} 次尝试' },
  empty: { en: 'Nothing written', zh: '没有输出' },
  live: { en: 'live', zh: '实时更新' },
  growing: { en: 'still growing; not followed', zh: '仍在增长，未跟随' },
  incomplete: { en: 'the end of this log has not arrived', zh: '日志的末尾部分尚未送达' },
});
