import { defineTexts } from '@/text/defineTexts';

export const useText = defineTexts({
  graph: { en: 'Graph', zh: '依赖图' },
  find: { en: 'Find a job', zh: '查找作业' },
  noMatch: { en: 'No job has that name', zh: '没有同名作业' },
  zoomIn: { en: 'Zoom in', zh: '放大' },
  zoomOut: { en: 'Zoom out', zh: '缩小' },
  fit: { en: 'Show everything', zh: '显示全部' },
  fold: { en: 'Fold {{name}}', zh: '折叠 {{name}}' },
  unfold: { en: 'Unfold {{name}}', zh: '展开 {{name}}' },
  foldAll: { en: 'Fold all', zh: '全部折叠' },
  unfoldAll: { en: 'Unfold all', zh: '全部展开' },
  members: { one: '1 node', en: '{{count}} nodes', zh: '{{count}} 个节点' },
  tooLarge: { en: 'Over {{count}} nodes are too many to draw', zh: '节点超过 {{count}} 个，无法绘制' },
  tooLargeHint: {
    en: 'Find a job by its name, or fold the embedded flows.',
    zh: '请按名称查找作业，或折叠内嵌工作流。',
  },
});
