import { defineTexts } from '@/text/defineTexts';

export const useText = defineTexts({
  grants: { en: 'Users and groups', zh: '用户与用户组' },
  grantsHint: {
    en: 'Roles give further permissions, which hold in every project.',
    zh: '角色还可授予对所有项目生效的权限。',
  },
  newGrant: { en: 'Grant permissions', zh: '授权' },
  noGrants: { en: 'Nobody has permissions of their own here', zh: '此项目没有单独的授权' },
  holder: { en: 'Whom', zh: '授权对象' },
  USER: { en: 'User', zh: '用户' },
  GROUP: { en: 'Group', zh: '用户组' },
  exactName: { en: 'The exact name; letter case counts', zh: '准确的名称，区分大小写' },
  unknown: {
    en: 'Sluice does not know this name yet. Whoever gets it will have these permissions.',
    zh: 'Sluice 中还没有此名称。今后使用该名称者将获得这些权限。',
  },
  granted: { en: 'They have permissions already. Edit their row.', zh: '该对象已有授权，请编辑对应的行。' },
  revokeEffect: {
    en: 'They lose what this project grants them, at once. Their roles stay.',
    zh: '立即收回其在此项目中的授权，角色不受影响。',
  },
  own: {
    en: 'These are your own permissions, and you may not be able to get them back.',
    zh: '这是你自己的权限，收回后你可能无法恢复。',
  },
  proxyUsers: { en: 'Proxy users', zh: '代理用户' },
  proxyHint: {
    en: 'The OS users that its jobs may run as, with user.to.proxy.',
    zh: '其作业可通过 user.to.proxy 使用的操作系统用户。',
  },
  newProxy: { en: 'Add a proxy user', zh: '添加代理用户' },
  osUser: { en: 'OS user', zh: '操作系统用户' },
  noProxy: { en: 'It has no proxy user', zh: '没有代理用户' },
  proxyEffect: {
    en: 'Jobs of this project can no longer run as this OS user.',
    zh: '此项目的作业将无法再以该操作系统用户运行。',
  },
});
