import { defineTexts } from '@/text/defineTexts';

export const useText = defineTexts({
  flows: { en: 'Flows', zh: '工作流' },
  versions: { en: 'Versions', zh: '版本' },
  files: { en: 'Files', zh: '文件' },
  values: { en: 'Variables and secrets', zh: '变量与密钥' },
  connections: { en: 'Connections', zh: '连接' },
  audit: { en: 'Audit', zh: '审计' },
  settings: { en: 'Settings', zh: '设置' },
  history: { en: 'History', zh: '历史' },
  version: { en: 'Version {{version}}', zh: '版本 {{version}}' },
  mayNotRead: { en: 'You may not read this project', zh: '你无权查看此项目' },
  mayNotReadHint: { en: 'Its admins can give you Read.', zh: '项目管理员可以授予你“查看”权限。' },

  notUploaded: { en: 'Nothing has been uploaded yet', zh: '尚未上传任何内容' },
  uploadHint: {
    en: 'Drop a zip of .flow or .job files anywhere on this page, or press Upload.',
    zh: '将包含 .flow 或 .job 文件的 zip 拖到此页面任意位置，或点击“上传”。',
  },
  findFlow: { en: 'Find a flow', zh: '查找工作流' },
  noFlow: { en: 'No flow matches', zh: '没有匹配的工作流' },
  latest: { en: 'Latest run', zh: '最近一次运行' },
  neverRan: { en: 'Has not run', zh: '尚未运行' },
  locked: { en: 'Locked', zh: '已锁定' },
  lock: { en: 'Lock', zh: '锁定' },
  unlock: { en: 'Unlock', zh: '解锁' },
  lockFlow: { en: 'Lock {{flow}}', zh: '锁定 {{flow}}' },
  unlockFlow: { en: 'Unlock {{flow}}', zh: '解锁 {{flow}}' },
  lockEffect: {
    en: 'It takes no new run, by hand or by schedule, until it is unlocked. Runs under way go on.',
    zh: '解锁之前不会启动新的运行，无论手动还是调度。进行中的运行不受影响。',
  },
  unlockEffect: { en: 'It takes new runs again.', zh: '它将重新接受新的运行。' },
  lockMessage: { en: 'Message for those who are refused', zh: '给被拒绝者的说明' },

  changes: { en: 'Changes', zh: '变更' },
  trail: { en: 'Audit trail', zh: '审计记录' },
  trailHint: { en: 'It also has runs, queries and what was refused.', zh: '还包括运行、查询和被拒绝的操作。' },
  what: { en: 'What', zh: '内容' },
  noChanges: { en: 'Nothing has been changed', zh: '没有变更' },

  deleteProject: { en: 'Delete the project', zh: '删除项目' },
  deleteEffect: {
    en: 'Its flows, schedules, permissions, variables, secrets and connections go with it. Runs under way go on. This cannot be undone.',
    zh: '其工作流、调度、权限、变量、密钥和连接将一并删除。进行中的运行不受影响。此操作无法撤销。',
  },
  typeName: { en: 'Type {{name}} to confirm', zh: '输入 {{name}} 以确认' },
  deleted: { en: '{{name}} was deleted', zh: '已删除 {{name}}' },
});
