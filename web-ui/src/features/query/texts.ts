import { defineTexts } from '@/text/defineTexts';

export const useText = defineTexts({
  title: { en: 'Query', zh: '即席查询' },
  about: {
    en: "One statement that only reads, run by an executor on a project's jdbc connection. It goes into the audit trail.",
    zh: '由执行器在项目的 jdbc 连接上执行一条只读语句。语句会记入审计记录。',
  },
  connection: { en: 'Connection', zh: '连接' },
  maxRows: { en: 'Rows at most', zh: '最多行数' },
  sql: { en: 'SQL', zh: 'SQL' },
  run: { en: 'Run', zh: '执行' },
  shortcut: {
    en: 'Ctrl-Enter runs it, or the part that is selected.',
    zh: '按 Ctrl-Enter 执行；有选中内容时只执行选中部分。',
  },
  noProject: { en: 'You have no project to query in', zh: '你没有可查询的项目' },
  noProjectHint: { en: 'It takes Write in a project.', zh: '需要项目的“修改”权限。' },
  noConnection: { en: '{{project}} has no jdbc connection', zh: '{{project}} 没有 jdbc 连接' },
  addConnection: { en: 'Add one to the project', zh: '为项目添加连接' },
  result: { en: 'Result', zh: '结果' },
  rows: { one: '1 row in {{time}}', en: '{{count}} rows in {{time}}', zh: '{{count}} 行，耗时 {{time}}' },
  truncated: {
    en: 'There are more rows than these. Narrow the query, or allow more rows; about 1 MiB is the most.',
    zh: '还有更多行未返回。请缩小查询范围或调高行数；结果最多约 1 MiB。',
  },
  noRows: { en: 'No rows', zh: '没有数据' },
});
