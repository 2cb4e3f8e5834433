import { defineTexts } from '@/text/defineTexts';

export const useText = defineTexts({
  users: { en: 'Users', zh: '用户' },
  usersHint: {
    en: 'A new user can do nothing until they have a role, or permissions in a project.',
    zh: '新用户在获得角色或项目授权之前不能执行任何操作。',
  },
  newUser: { en: 'New user', zh: '新建用户' },
  find: { en: 'Find a name, address, group or role', zh: '查找名称、邮箱、用户组或角色' },
  noUser: { en: 'No user matches', zh: '没有匹配的用户' },
  login: { en: 'Account', zh: '账户类型' },
  LOCAL: { en: 'Local', zh: '本地' },
  LDAP: { en: 'LDAP', zh: 'LDAP' },
  OIDC: { en: 'Single sign-on', zh: '单点登录' },
  email: { en: 'Mail address', zh: '邮箱' },
  password: { en: 'Password', zh: '密码' },
  newPassword: {
    en: 'At least 8 characters. Without one, the account has only API tokens.',
    zh: '至少 8 个字符。不设密码的账户只能使用 API 令牌。',
  },
  keepPassword: {
    en: 'Leave it empty to keep it. A new one ends their logins.',
    zh: '留空则保持不变。设置新密码会结束其所有登录。',
  },
  fromProvider: { en: 'Their provider adds {{groups}}.', zh: '身份提供方还授予了：{{groups}}。' },
  proxyUsers: { en: 'Proxy users', zh: '代理用户' },
  proxyHint: { en: 'The OS users that they may add to a project', zh: '该用户可添加到项目中的操作系统用户' },
  disabled: { en: 'Disabled', zh: '已停用' },
  disabledHint: {
    en: 'Ends their logins, and stops their API tokens and schedules',
    zh: '结束其登录，并停用其 API 令牌和调度',
  },
  tokensOf: { en: 'API tokens of {{name}}', zh: '{{name}} 的 API 令牌' },
  deleteUser: {
    en: 'Their logins, API tokens and permissions in projects go too, and their schedules stop. Disabling them would keep these.',
    zh: '其登录、API 令牌和项目授权将一并删除，其调度将停止。如需保留，请改为停用。',
  },

  import: { en: 'Import', zh: '导入' },
  importTitle: { en: 'Import azkaban-users.xml', zh: '导入 azkaban-users.xml' },
  chooseFile: {
    en: 'Drop azkaban-users.xml here, or click to choose it',
    zh: '将 azkaban-users.xml 拖到此处，或点击选择',
  },
  importHint: {
    en: 'Its users, groups and roles are stored all or not at all.',
    zh: '其中的用户、用户组和角色要么全部导入，要么全部不导入。',
  },
  replace: { en: 'Replace the users, groups and roles that exist', zh: '替换已存在的用户、用户组和角色' },
  replaceHint: {
    en: "A local user then takes the file's password, groups and roles.",
    zh: '本地用户将采用文件中的密码、用户组和角色。',
  },
  imported: { en: 'The file was imported', zh: '文件已导入' },
  kept: { en: 'Existed, and are unchanged', zh: '已存在，未更改' },

  groupsAndRoles: { en: 'Groups and roles', zh: '用户组与角色' },
  groups: { en: 'Groups', zh: '用户组' },
  groupsHint: {
    en: 'A group gives its members its roles, and can have permissions in projects. Members are set on the users.',
    zh: '用户组将其角色授予成员，也可获得项目授权。成员在用户页面设置。',
  },
  newGroup: { en: 'New group', zh: '新建用户组' },
  noGroup: { en: 'There is no group', zh: '没有用户组' },
  members: { en: 'Members', zh: '成员' },
  allMembers: { en: 'All {{count}}', zh: '全部 {{count}} 人' },
  deleteGroup: {
    en: 'Its members lose its roles, and its permissions in every project are deleted.',
    zh: '其成员将失去该组的角色，该组在所有项目中的授权也将删除。',
  },
  roles: { en: 'Roles', zh: '角色' },
  rolesHint: { en: "A role's permissions hold in every project.", zh: '角色的权限对所有项目生效。' },
  newRole: { en: 'New role', zh: '新建角色' },
  noRole: { en: 'There is no role', zh: '没有角色' },
  deleteRole: {
    en: 'Every user and group that has it loses it, at once.',
    zh: '拥有该角色的所有用户和用户组将立即失去它。',
  },
});
