import { defineTexts } from '@/text/defineTexts';

export const useText = defineTexts({
  title: { en: 'Alerts', zh: '告警' },
  channels: { en: 'Channels', zh: '通知渠道' },
  channelsHint: {
    en: 'A flow, a schedule or a project names a channel as a recipient. All projects share them.',
    zh: '工作流、调度或项目可将渠道指定为接收人。所有项目共用这些渠道。',
  },
  newChannel: { en: 'New channel', zh: '新建渠道' },
  noChannel: { en: 'There is no channel', zh: '没有通知渠道' },
  noChannelHint: {
    en: "The server's admins can add mail lists, chats and webhooks.",
    zh: '服务器管理员可以添加邮件列表、群聊和 Webhook。',
  },
  nameHint: { en: 'Letters, digits, ., _ and -', zh: '字母、数字、.、_ 和 -' },
  type: { en: 'Type', zh: '类型' },
  MAIL: { en: 'Mail', zh: '邮件' },
  SLACK: { en: 'Slack', zh: 'Slack' },
  DINGTALK: { en: 'DingTalk', zh: '钉钉' },
  FEISHU: { en: 'Feishu', zh: '飞书' },
  WEBHOOK: { en: 'Webhook', zh: 'Webhook' },
  addresses: { en: 'Addresses', zh: '邮件地址' },
  url: { en: 'URL', zh: 'URL' },
  urlHint: {
    en: 'It cannot be read back, so every change needs it again.',
    zh: '无法读回，因此每次修改都需重新填写。',
  },
  secret: { en: 'Signing secret', zh: '签名密钥' },
  webhookSecret: { en: 'At least 16 characters', zh: '至少 16 个字符' },
  robotSecret: {
    en: 'If the robot checks signatures. Without it, messages are not signed.',
    zh: '机器人校验签名时填写。不填则消息不签名。',
  },
  hiddenUrl: { en: 'A hidden URL', zh: 'URL 已隐藏' },
  signedUrl: { en: 'A hidden URL; signed', zh: 'URL 已隐藏；已签名' },
  to: { en: 'Goes to', zh: '发送到' },
  deleteEffect: { en: 'Alerts that name this channel will not reach it.', zh: '指定此渠道的告警将无法送达。' },
  test: { en: 'Send a test to {{name}}', zh: '向 {{name}} 发送测试' },
  tested: { en: 'The test of {{name}}', zh: '{{name}} 的测试结果' },

  defaults: { en: 'Default recipients', zh: '默认接收人' },
  serverDefaults: {
    en: 'Mail addresses and channels that hear of every flow on this server.',
    zh: '接收本服务器所有工作流告警的邮件地址和渠道。',
  },
  projectDefaults: {
    en: 'Mail addresses and channels that hear of every flow of this project.',
    zh: '接收此项目所有工作流告警的邮件地址和渠道。',
  },

  sent: { en: 'Raised', zh: '告警记录' },
  alert: { en: 'Alert', zh: '告警' },
  recipients: { en: 'Recipients', zh: '接收人' },
  noAlert: { en: 'No alert has been raised', zh: '还没有告警' },
  noAlertHint: { en: 'An alert is recorded only if it has a recipient.', zh: '只有存在接收人的告警才会被记录。' },
  QUEUED: { en: 'Queued', zh: '排队中' },
  RETRYING: { en: 'Retrying', zh: '重试中' },
  SENT: { en: 'Sent', zh: '已发送' },
  GIVEN_UP: { en: 'Given up', zh: '已放弃' },
  UNKNOWN_CHANNEL: { en: 'No such channel', zh: '渠道不存在' },
});
