import { defineTexts } from '@/text/defineTexts';

export const useText = defineTexts({
  loading: { en: 'Loading', zh: '加载中' },
  tryAgain: { en: 'Try again', zh: '重试' },
  unreachable: {
    en: 'Sluice does not answer. It may be restarting, or the network is down.',
    zh: 'Sluice 没有响应。它可能正在重启，或网络已断开。',
  },
  outdated: { en: 'What you see may be out of date.', zh: '当前显示的内容可能已过时。' },
  previous: { en: 'Previous', zh: '上一页' },
  next: { en: 'Next', zh: '下一页' },
  widen: { en: 'Use the full width', zh: '全宽显示' },
  source: { en: 'From', zh: '来源' },
  breadcrumbs: { en: 'Where you are', zh: '当前位置' },
});
