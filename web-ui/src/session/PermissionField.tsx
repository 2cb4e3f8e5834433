import { Checkbox, Stack } from '@mantine/core';
import { Tags } from '@/parts/cells';
import { defineTexts } from '@/text/defineTexts';
import type { Permission } from './access';

const useText = defineTexts({
  permissions: { en: 'Permissions', zh: '权限' },
  READ: { en: 'Read', zh: '查看' },
  WRITE: { en: 'Write', zh: '修改' },
  EXECUTE: { en: 'Execute', zh: '执行' },
  SCHEDULE: { en: 'Schedule', zh: '调度' },
  CREATEPROJECTS: { en: 'Create projects', zh: '创建项目' },
  ADMIN: { en: 'Admin', zh: '管理' },
  aboutREAD: {
    en: 'See flows, files, runs and logs. The next three do not include it.',
    zh: '查看工作流、文件、运行和日志。下面三项均不包含此权限。',
  },
  aboutWRITE: {
    en: 'Upload, roll back, and change variables, secrets and connections',
    zh: '上传、回滚，以及修改变量、密钥和连接',
  },
  aboutEXECUTE: { en: 'Start, pause, kill and retry runs', zh: '启动、暂停、终止和重试运行' },
  aboutSCHEDULE: { en: 'Make and change schedules', zh: '创建和修改调度' },
  aboutCREATEPROJECTS: { en: 'Make projects, and be their admin', zh: '创建项目并成为其管理员' },
  aboutADMIN: { en: 'Everything, including who may do what', zh: '全部权限，包括分配权限' },
});

const all: Permission[] = ['READ', 'WRITE', 'EXECUTE', 'SCHEDULE', 'CREATEPROJECTS', 'ADMIN'];

interface Props {
  value: Permission[];
  onChange: (value: Permission[]) => void;
  /** Leaves out what concerns no one project. */
  inProject?: boolean;
}

export function PermissionField({ value, onChange, inProject }: Props) {
  const t = useText();
  return (
    <Checkbox.Group label={t('permissions')} value={value} onChange={onChange}>
      <Stack gap="xs" mt={6}>
        {all
          .filter((each) => !inProject || each !== 'CREATEPROJECTS')
          .map((each) => (
            <Checkbox key={each} value={each} label={t(each)} description={t(`about${each}`)} />
          ))}
      </Stack>
    </Checkbox.Group>
  );
}

export function PermissionTags({ permissions }: { permissions: Permission[] }) {
  const t = useText();
  const shown = all.filter((each) => (permissions.includes('ADMIN') ? each === 'ADMIN' : permissions.includes(each)));
  return <Tags names={shown.map((each) => t(each))} />;
}
