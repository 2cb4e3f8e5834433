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
  edit: { en: 'Edit {{name}}', zh: '编辑 {{name}}' },
  delete: { en: 'Delete {{name}}', zh: '删除 {{name}}' },
  saved: { en: 'Saved', zh: '已保存' },
  taken: { en: 'That name is taken', zh: '该名称已存在' },
  anotherFile: { en: '{{size}}. Drop or click for another.', zh: '{{size}}。拖入或点击可更换。' },
  filters: { en: 'Filters', zh: '筛选' },
  clearFilters: { en: 'Clear filters', zh: '清除筛选' },
  any: { en: 'Any', zh: '全部' },
  allProjects: { en: 'All projects', zh: '全部项目' },
  noProject: { en: 'No such project', zh: '没有此项目' },
  breadcrumbs: { en: 'Where you are', zh: '当前位置' },
});
