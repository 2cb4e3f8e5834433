import { defineTexts } from '@/text/defineTexts';

export const useText = defineTexts({
  newProject: { en: 'New project', zh: '新建项目' },
  nameHint: { en: 'A letter, then letters, digits, - or _', zh: '以字母开头，后接字母、数字、- 或 _' },
  search: { en: 'Search names and descriptions', zh: '搜索名称和描述' },
  mine: { en: 'Only those granted to me', zh: '仅显示授权给我的' },
  notUploaded: { en: 'Empty', zh: '未上传' },
  access: { en: 'You may', zh: '你的权限' },
  none: { en: 'There is no project yet', zh: '还没有项目' },
  noneHint: { en: 'Make one, then upload a zip of its flows.', zh: '先创建项目，再上传包含工作流的 zip 文件。' },
  noneForYou: { en: 'You have no project yet', zh: '你还没有可访问的项目' },
  noneForYouHint: { en: "A project's admin can give you permissions in it.", zh: '项目管理员可以为你授权。' },
  noMatch: { en: 'No project matches', zh: '没有匹配的项目' },

  byOwner: { en: 'Jobs by owner', zh: '按负责人查作业' },
  owner: { en: 'Owner', zh: '负责人' },
  ownerSearch: { en: "Part of an owner's name", zh: '负责人名称的一部分' },
  ownerHint: {
    en: 'A job names its owner with the key owner in its file. The current version of each project is searched.',
    zh: '作业在文件中用 owner 键指定负责人。搜索范围是各项目的当前版本。',
  },
  noOwnedJob: { en: 'No job has such an owner', zh: '没有作业属于该负责人' },
  definedIn: { en: 'Defined in', zh: '定义位置' },
});
