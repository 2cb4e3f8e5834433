import { Text } from '@mantine/core';
import { Database, PlugZap } from 'lucide-react';
import { useNavigate } from 'react-router';
import { api } from '@/api/client';
import type { Schemas } from '@/api/types';
import { Tags } from '@/parts/cells';
import { notifyFailure, openDialog } from '@/parts/dialogs';
import { IconButton } from '@/parts/IconButton';
import { paths } from '@/paths';
import { Reason } from '@/status/Reason';
import { ConnectionForm } from './ConnectionForm';
import { Entries } from './Entries';
import { useText } from './texts';

type Connection = Schemas['ConnectionView'];

function Settings({ connection: { kind, settings, secrets } }: { connection: Connection }) {
  const lines = [...Object.entries(settings), ...secrets.map((key) => [key, '••••••'])];
  return (
    <>
      <Tags names={[kind]} />
      <Text size="xs" ff="monospace" mt={4} visibleFrom="sm" className="verbatim">
        {lines.map((line) => line.join(': ')).join('\n')}
      </Text>
    </>
  );
}

function Uses({ project, connection: { name, kind } }: { project: string; connection: Connection }) {
  const t = useText();
  const navigate = useNavigate();
  const test = api.useMutation('post', '/api/v1/projects/{project}/connections/{name}/test', {
    onSuccess: ({ ok, message }) =>
      openDialog(t(ok ? 'works' : 'fails', { name }), () => <Reason tone={ok ? 'good' : 'bad'}>{message}</Reason>),
    onError: notifyFailure,
  });
  return (
    <>
      {kind === 'jdbc' && (
        <IconButton
          label={t('query', { name })}
          icon={Database}
          onClick={() => void navigate(paths.query({ project, connection: name }))}
        />
      )}
      <IconButton
        label={t('test', { name })}
        icon={PlugZap}
        loading={test.isPending}
        onClick={() => test.mutate({ params: { path: { project, name } } })}
      />
    </>
  );
}

export function Connections({ project }: { project: string }) {
  const t = useText();
  return (
    <Entries
      project={project}
      sort="connections"
      query={api.useQuery('get', '/api/v1/projects/{project}/connections', { params: { path: { project } } })}
      Form={ConnectionForm}
      column={{ title: t('settings'), cell: (connection) => <Settings connection={connection} /> }}
      uses={(connection) => <Uses project={project} connection={connection} />}
    />
  );
}
