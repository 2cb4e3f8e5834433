import { defineTexts } from '@/text/defineTexts';

export const useText = defineTexts({
  versions: { en: 'Versions', zh: '版本' },
  version: { en: 'Version {{version}}', zh: '版本 {{version}}' },
  current: { en: 'Current', zh: '当前' },
  copyOf: { en: 'A copy of version {{version}}', zh: '版本 {{version}} 的副本' },
  uploaded: { en: 'Uploaded', zh: '上传' },
  download: { en: 'Download version {{version}}', zh: '下载版本 {{version}}' },
  compare: { en: 'What changed in version {{version}}', zh: '版本 {{version}} 的变更' },
  rollBack: { en: 'Roll back', zh: '回滚' },
  rollBackTo: { en: 'Roll back to version {{version}}', zh: '回滚到版本 {{version}}' },
  rollBackEffect: {
    en: 'A copy of it becomes the new version, and runs under way keep theirs. This is what changes:',
    zh: '它的副本将成为新版本，进行中的运行仍使用原版本。变更如下：',
  },
  rolledBack: { en: 'Version {{version}} is now current', zh: '当前版本现为 {{version}}' },
  warnings: { en: 'Warnings when the current version was uploaded', zh: '当前版本上传时的警告' },
  differences: { en: 'Differences', zh: '差异' },
  from: { en: 'From', zh: '从' },
  to: { en: 'To', zh: '到' },
  same: { en: 'The two have the same files', zh: '两个版本的文件相同' },
  flows: { en: 'Flows', zh: '工作流' },
  jobs: { en: 'Jobs', zh: '作业' },
  ADDED: { en: 'Added', zh: '新增' },
  REMOVED: { en: 'Removed', zh: '删除' },
  CHANGED: { en: 'Changed', zh: '修改' },
  noDiff: {
    en: 'It is empty, not text, or too large or too different to show.',
    zh: '文件为空、不是文本、过大或差异过多，无法显示。',
  },
  more: { en: 'Show {{count}} more', zh: '再显示 {{count}} 个' },
  andMore: { en: 'and {{count}} more', zh: '另有 {{count}} 个' },
});
