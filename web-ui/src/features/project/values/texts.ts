import { defineTexts } from '@/text/defineTexts';

export const useText = defineTexts({
  variables: { en: 'Variables', zh: '变量' },
  secrets: { en: 'Secrets', zh: '密钥' },
  connections: { en: 'Connections', zh: '连接' },
  variablesHint: {
    en: 'A job uses one as ${var.NAME}. Whoever may read the project sees it.',
    zh: '作业通过 ${var.NAME} 使用。可查看项目的人都能看到其值。',
  },
  secretsHint: {
    en: 'A job uses one as ${secret.NAME}. It cannot be read back, and is masked in logs.',
    zh: '作业通过 ${secret.NAME} 使用。其值无法读回，并会在日志中遮盖。',
  },
  connectionsHint: {
    en: 'An sql, http, ssh or email job names one in its key connection.',
    zh: 'sql、http、ssh 或 email 作业通过 connection 键指定。',
  },
  variablesNew: { en: 'New variable', zh: '新建变量' },
  secretsNew: { en: 'New secret', zh: '新建密钥' },
  connectionsNew: { en: 'New connection', zh: '新建连接' },
  variablesNone: { en: 'It has no variable', zh: '没有变量' },
  secretsNone: { en: 'It has no secret', zh: '没有密钥' },
  connectionsNone: { en: 'It has no connection', zh: '没有连接' },
  nameHint: { en: 'Letters, digits and _; letter case counts', zh: '字母、数字和 _，区分大小写' },
  sharing: { en: 'Sharing', zh: '共享' },
  sharedWith: { en: 'Shared with', zh: '共享给' },
  sharedWithHint: {
    en: 'Projects whose jobs may use it too. You need Write in them.',
    zh: '这些项目的作业也可使用它。你需要在其中拥有“修改”权限。',
  },
  sharedBy: { en: 'From {{project}}', zh: '来自 {{project}}' },
  deleteEffect: {
    en: 'Jobs that use it will fail from their next attempt on.',
    zh: '使用它的作业将从下一次尝试起失败。',
  },
  deleteSharedEffect: {
    en: 'Jobs that use it will fail from their next attempt on, also in {{projects}}.',
    zh: '使用它的作业将从下一次尝试起失败，包括 {{projects}} 中的作业。',
  },
  keep: { en: 'Stored. Leave it empty to keep it.', zh: '已保存。留空则保持不变。' },
  hidden: { en: 'Hidden', zh: '已隐藏' },

  kind: { en: 'Kind', zh: '类型' },
  kindHint: { en: 'jdbc, http, ssh, smtp, or one that a plug-in adds', zh: 'jdbc、http、ssh、smtp，或插件提供的类型' },
  settings: { en: 'Settings', zh: '设置' },
  setting: { en: 'Setting', zh: '设置项' },
  addSetting: { en: 'Add a setting', zh: '添加设置项' },
  addSecret: { en: 'Add a write-only setting', zh: '添加只写设置项' },
  writeOnly: { en: 'Write-only', zh: '只写' },
  twice: { en: 'It is given twice', zh: '名称重复' },
  removeSetting: { en: 'Remove {{name}}', zh: '移除 {{name}}' },
  test: { en: 'Test {{name}}', zh: '测试 {{name}}' },
  works: { en: '{{name}} works', zh: '{{name}} 可用' },
  fails: { en: '{{name}} does not work', zh: '{{name}} 不可用' },
  query: { en: 'Query {{name}}', zh: '查询 {{name}}' },
});
