import { Group, Stack } from '@mantine/core';
import { ArrowRight, Check, Download, GitCompare, Undo2 } from 'lucide-react';
import { useRef } from 'react';
import { api, bodyOf, http } from '@/api/client';
import { saveAs } from '@/api/download';
import type { Schemas } from '@/api/types';
import { Named, useActionsColumn } from '@/parts/cells';
import { ActionForm, notifyDone, notifyFailure, openDialog } from '@/parts/dialogs';
import { IconButton } from '@/parts/IconButton';
import { TextLink } from '@/parts/links';
import { numbered, PagedTable, usePaging } from '@/parts/PagedTable';
import { Section } from '@/parts/Section';
import { useChangeSearch, useSearchParam } from '@/parts/useSearchParam';
import { paths } from '@/paths';
import { useCan } from '@/session/access';
import { ToneBadge } from '@/status/StatusBadge';
import { formatBytes } from '@/text/bytes';
import { useWords } from '@/text/words';
import { Time } from '@/time/Time';
import { Problems } from '../upload/Problems';
import { Differences } from './Differences';
import { useText } from './texts';
import { useVersionNumbers, VersionSelect } from './VersionSelect';

interface Props {
  project: string;
  current: number;
}

function RollBackButton({ project, current, version }: Props & { version: string }) {
  const t = useText();
  async function run() {
    const params = { path: { project, version } };
    const report = await bodyOf(http.POST('/api/v1/projects/{project}/versions/{version}/restore', { params }));
    notifyDone(t('rolledBack', { version: report.version.number }));
  }
  const form = (close: () => void) => (
    <ActionForm action={t('rollBack')} run={run} close={close}>
      {t('rollBackEffect')}
      <Differences project={project} from={String(current)} to={version} />
    </ActionForm>
  );
  const label = t('rollBackTo', { version });
  return <IconButton label={label} icon={Undo2} onClick={() => openDialog(label, form, 'xl')} />;
}

function Warnings({ project, current }: Props) {
  const t = useText();
  const { data } = api.useQuery('get', '/api/v1/projects/{project}/versions/{version}', {
    params: { path: { project, version: String(current) } },
  });
  return (
    !!data?.warnings.length && (
      <Section title={t('warnings')}>
        <Problems problems={data.warnings} linkTo={({ file, line }) => paths.file(project, file, { line })} />
      </Section>
    )
  );
}

export function Versions({ project, current }: Props) {
  const t = useText();
  const words = useWords();
  const can = useCan(project);
  const actions = useActionsColumn();
  const change = useChangeSearch();
  const differences = useRef<HTMLDivElement>(null);
  const paging = usePaging(null, 10);
  const query = api.useQuery('get', '/api/v1/projects/{project}/versions', {
    params: { path: { project }, query: numbered(paging) },
  });
  const kept = useVersionNumbers(project);
  const before = (version: number) => kept.find((number) => number < version);
  const [to = String(current)] = useSearchParam('to');
  const [from = String(before(Number(to)) ?? to)] = useSearchParam('from');

  function compare(version: number) {
    change({ from: before(version), to: version });
    differences.current?.scrollIntoView({ block: 'center' });
  }

  function download({ number, fileName }: Schemas['VersionView']) {
    const params = { path: { project, version: String(number) } };
    const zip = http.GET('/api/v1/projects/{project}/versions/{version}/archive', { params, parseAs: 'blob' });
    saveAs(fileName, zip).catch(notifyFailure);
  }

  const title = ({ number: version }: Schemas['VersionView']) => (
    <Group gap="2px 8px">
      <TextLink to={paths.file(project, '', { version })}>{t('version', { version })}</TextLink>
      {version === current && (
        <ToneBadge tone="good" icon={Check}>
          {t('current')}
        </ToneBadge>
      )}
    </Group>
  );

  return (
    <Stack gap="xl">
      <PagedTable
        label={t('versions')}
        query={query}
        paging={paging}
        rowKey={(version) => version.number}
        empty={null}
        columns={[
          {
            title: words('version'),
            cell: (row) => (
              <Named
                name={title(row)}
                about={row.restoredFrom ? t('copyOf', { version: row.restoredFrom }) : row.fileName}
              />
            ),
          },
          {
            title: t('uploaded'),
            minor: true,
            cell: (row) => <Named name={row.uploadedBy} about={<Time value={row.uploadedAt} />} />,
          },
          { title: words('size'), minor: true, cell: (row) => formatBytes(row.size) },
          ...actions(true, (row: Schemas['VersionView']) => (
            <>
              {can('WRITE') && row.number !== current && (
                <RollBackButton project={project} current={current} version={String(row.number)} />
              )}
              {before(row.number) && (
                <IconButton
                  label={t('compare', { version: row.number })}
                  icon={GitCompare}
                  onClick={() => compare(row.number)}
                />
              )}
              <IconButton
                label={t('download', { version: row.number })}
                icon={Download}
                onClick={() => download(row)}
              />
            </>
          )),
        ]}
      />
      <Warnings project={project} current={current} />
      {kept.length > 1 && (
        <Section
          title={t('differences')}
          actions={
            <Group ref={differences} gap="xs">
              <VersionSelect
                project={project}
                name={t('from')}
                value={from}
                onChange={(version) => change({ from: version, to })}
              />
              <ArrowRight size={16} aria-hidden />
              <VersionSelect
                project={project}
                name={t('to')}
                value={to}
                onChange={(version) => change({ from, to: version })}
              />
            </Group>
          }
        >
          <Differences project={project} from={from} to={to} />
        </Section>
      )}
    </Stack>
  );
}
