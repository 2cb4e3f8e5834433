import { defineTexts } from '@/text/defineTexts';

export const useText = defineTexts({
  title: { en: 'Run {{flow}}', zh: '运行 {{flow}}' },
  run: { en: 'Run…', zh: '运行…' },
  rerun: { en: 'Run again…', zh: '重新运行…' },
  runNow: { en: 'Run now', zh: '立即运行' },
  schedule: { en: 'Schedule…', zh: '调度…' },
  filledIn: {
    en: 'Filled in from run {{id}}. The new run uses the current version, {{version}}.',
    zh: '已按运行 {{id}} 填写。新的运行将使用当前版本 {{version}}。',
  },
  locked: { en: 'This flow is locked, so it cannot be run.', zh: '此工作流已锁定，无法运行。' },

  pickJob: {
    en: 'Pick a job to switch it, or those before or after it, off.',
    zh: '选择一个作业，即可禁用它及其上下游。',
  },
  switchOff: { en: 'Switch off', zh: '禁用' },
  switchOn: { en: 'Switch on', zh: '启用' },
  ancestors: { en: 'Ancestors', zh: '上游' },
  descendants: { en: 'Descendants', zh: '下游' },
  only: { en: 'Only this', zh: '仅此作业' },
  allOn: { en: 'Switch all on', zh: '全部启用' },
  willRun: { en: '{{on}} of {{all}} jobs will run', zh: '将运行 {{all}} 个作业中的 {{on}} 个' },

  parameters: { en: 'Parameters', zh: '参数' },
  addParameter: { en: 'Add a parameter', zh: '添加参数' },
  parameterName: { en: 'Name of parameter {{number}}', zh: '参数 {{number}} 的名称' },
  parameterValue: { en: 'Value of parameter {{number}}', zh: '参数 {{number}} 的值' },
  label: { en: 'Label', zh: '标签' },
  labelHint: { en: 'A name for people', zh: '便于识别的名称' },
  dateHint: { en: 'Now, or such as 2026-03-01', zh: '默认为现在，例如 2026-03-01' },

  behaviour: { en: 'Failure and concurrency', zh: '失败与并发' },
  asInFile: { en: "As the flow's file says", zh: '按工作流文件的设置' },
  failureAction: { en: 'When a job fails', zh: '作业失败时' },
  FINISH_CURRENT: { en: 'Let running jobs finish', zh: '等待运行中的作业结束' },
  FINISH_POSSIBLE: { en: 'Run all that does not depend on it', zh: '继续运行不依赖它的作业' },
  CANCEL_IMMEDIATELY: { en: 'Kill the run at once', zh: '立即终止运行' },
  overlap: { en: 'If an earlier run has not ended', zh: '如果之前的运行尚未结束' },
  QUEUE: { en: 'Wait for it', zh: '排队等待' },
  SKIP: { en: 'Do not run', zh: '不运行' },
  ALLOW: { en: 'Run alongside it', zh: '同时运行' },
  PIPELINE_JOB: { en: 'Each job waits for the same job there', zh: '每个作业等待其中的同名作业' },
  PIPELINE_CHILDREN: { en: 'Each job waits for that job and its children', zh: '每个作业等待同名作业及其子作业' },
  PIPELINE_FLOW: { en: 'Begin, but jobs wait for its end', zh: '先开始，但作业等待它结束' },
  maxActiveRuns: { en: 'Most runs at once', zh: '最大并发运行数' },

  notifications: { en: 'Notifications', zh: '通知' },
  recipientsHint: {
    en: "Mail addresses and channels, besides those in the flow's file.",
    zh: '邮件地址或通知渠道，将与工作流文件中的接收人合并。',
  },
  FAILURE: { en: 'When the run fails', zh: '运行失败时' },
  FIRST_FAILURE: { en: 'As soon as a job fails', zh: '首个作业失败时' },
  SUCCESS: { en: 'When the run succeeds', zh: '运行成功时' },
  RETRY: { en: 'When a job is retried', zh: '作业重试时' },
  MISSED: { en: 'When a due time is missed', zh: '错过调度时间时' },
  DEADLINE: { en: 'When a deadline passes', zh: '超过期限时' },
});

export { useText as useOptionName };
