import { Button, Paper } from '@mantine/core';
import { History, Lock, Package } from 'lucide-react';
import { Link, useParams } from 'react-router';
import { api } from '@/api/client';
import type { Schemas } from '@/api/types';
import { LogSearch } from '@/log/LogSearch';
import { Empty } from '@/parts/Empty';
import { Loaded } from '@/parts/Loaded';
import { Page } from '@/parts/Page';
import { PageTabs } from '@/parts/PageTabs';
import { paths } from '@/paths';
import { useCan } from '@/session/access';
import { ToneBadge } from '@/status/StatusBadge';
import { useWords } from '@/text/words';
import { Permissions } from './access/Permissions';
import { Audit } from './Audit';
import { Files } from './files/Files';
import { Flows } from './Flows';
import { Settings } from './Settings';
import { useText } from './texts';
import { Upload } from './upload/Upload';
import { Connections } from './values/Connections';
import { Values } from './values/Values';
import { Versions } from './versions/Versions';

function Tabs({ view }: { view: Schemas['ProjectView'] }) {
  const t = useText();
  const words = useWords();
  const { name: project, version } = view;
  const can = useCan(project);
  const notUploaded = (
    <Paper withBorder>
      <Empty icon={Package} title={t('notUploaded')} hint={can('WRITE') && t('uploadHint')} />
    </Paper>
  );
  return (
    <PageTabs
      tabs={[
        { id: 'flows', label: t('flows'), content: version == null ? notUploaded : <Flows project={project} /> },
        version != null && {
          id: 'versions',
          label: t('versions'),
          content: <Versions project={project} current={version} />,
        },
        version != null && { id: 'files', label: t('files'), content: <Files project={project} current={version} /> },
        { id: 'search', label: words('logs'), content: <LogSearch project={project} /> },
        { id: 'values', label: t('values'), content: <Values project={project} /> },
        { id: 'connections', label: t('connections'), content: <Connections project={project} /> },
        { id: 'permissions', label: words('permissions'), content: <Permissions view={view} /> },
        { id: 'audit', label: t('audit'), content: <Audit project={project} /> },
        can('WRITE') && { id: 'settings', label: t('settings'), content: <Settings view={view} /> },
      ]}
    />
  );
}

function ProjectView({ view }: { view: Schemas['ProjectView'] }) {
  const t = useText();
  const words = useWords();
  const { name: project, version, permissions } = view;
  const mayRead = permissions.includes('READ');
  return (
    <Page
      title={project}
      trail={[{ label: words('projects'), to: paths.projects }]}
      badge={
        version != null && (
          <ToneBadge tone="neutral" icon={Package}>
            {t('version', { version })}
          </ToneBadge>
        )
      }
      about={view.description}
      actions={
        <>
          {mayRead && (
            <Button
              component={Link}
              to={paths.history({ project })}
              variant="default"
              leftSection={<History size={15} />}
            >
              {t('history')}
            </Button>
          )}
          {permissions.includes('WRITE') && <Upload project={project} />}
        </>
      }
    >
      {mayRead ? <Tabs view={view} /> : <Empty icon={Lock} title={t('mayNotRead')} hint={t('mayNotReadHint')} />}
    </Page>
  );
}

export function Component() {
  const { project = '' } = useParams();
  return (
    <Loaded query={api.useQuery('get', '/api/v1/projects/{project}', { params: { path: { project } } })}>
      {(view) => <ProjectView key={view.id} view={view} />}
    </Loaded>
  );
}
