import { defineTexts } from '@/text/defineTexts';

export const useText = defineTexts({
  toStart: { en: 'Go to the start', zh: '跳到开头' },
  follow: { en: 'Follow the end', zh: '跟随末尾' },
  wrap: { en: 'Wrap long lines', zh: '自动换行' },
  linkToLine: { en: 'Link to this line', zh: '链接到此行' },
  position: { en: 'Position in the log', zh: '日志中的位置' },
  empty: { en: 'Nothing written', zh: '没有输出' },
  live: { en: 'live', zh: '实时更新' },
  growing: { en: 'still growing; not followed', zh: '仍在增长，未跟随' },
  incomplete: { en: 'the end of this log has not arrived', zh: '日志的末尾部分尚未送达' },
});
