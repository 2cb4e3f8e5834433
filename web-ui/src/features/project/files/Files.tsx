import { Button, Group, Paper, Stack } from '@mantine/core';
import { ArrowLeft, FileArchive } from 'lucide-react';
import { Link } from 'react-router';
import { api } from '@/api/client';
import { Empty } from '@/parts/Empty';
import { TextLink } from '@/parts/links';
import { Loaded } from '@/parts/Loaded';
import { LongTable } from '@/parts/LongTable';
import { SearchField } from '@/parts/SearchField';
import { Section } from '@/parts/Section';
import { useSearchParam } from '@/parts/useSearchParam';
import { paths } from '@/paths';
import { Reason } from '@/status/Reason';
import { formatBytes } from '@/text/bytes';
import { holds } from '@/text/holds';
import { useWords } from '@/text/words';
import { VersionSelect } from '../versions/VersionSelect';
import { linesOf, Source } from './Source';
import { useText } from './texts';

interface Props {
  project: string;
  version: string;
}

/** A version never changes, and the server unpacks it for each read. */
export const readOnce = { staleTime: Infinity };

function FileView({ project, version, path }: Props & { path: string }) {
  const t = useText();
  const [line] = useSearchParam('line');
  const query = api.useQuery(
    'get',
    '/api/v1/projects/{project}/versions/{version}/file',
    { params: { path: { project, version }, query: { path } } },
    readOnce,
  );
  return (
    <Section title={path} about={query.data && formatBytes(query.data.size)}>
      <Loaded query={query}>
        {({ text, truncated }) =>
          text == null ? (
            <Paper withBorder>
              <Empty icon={FileArchive} title={t('binary')} hint={t('inZip')} />
            </Paper>
          ) : (
            <>
              {truncated && (
                <Reason tone="warning">
                  {t('truncated')} {t('inZip')}
                </Reason>
              )}
              <Source label={path} lines={linesOf(text)} marked={Number(line)} />
            </>
          )
        }
      </Loaded>
    </Section>
  );
}

function FileList({ project, version }: Props) {
  const t = useText();
  const words = useWords();
  const [sought] = useSearchParam('path');
  const query = api.useQuery(
    'get',
    '/api/v1/projects/{project}/versions/{version}/files',
    { params: { path: { project, version } } },
    readOnce,
  );
  return (
    <Loaded query={query}>
      {(files) => (
        <LongTable
          label={t('files')}
          rows={files.filter(({ path }) => holds(path, sought))}
          rowKey={(file) => file.path}
          empty={<Empty title={t('noFile')} />}
          columns={[
            {
              title: t('file'),
              cell: ({ path }) => (
                <span className="prose">
                  <TextLink to={paths.file(project, path, { version })}>{path}</TextLink>
                </span>
              ),
            },
            {
              title: words('size'),
              right: true,
              cell: ({ size }) => <span className="figure">{formatBytes(size)}</span>,
            },
          ]}
        />
      )}
    </Loaded>
  );
}

export function Files({ project, current }: { project: string; current: number }) {
  const t = useText();
  const words = useWords();
  const [version = String(current), setVersion] = useSearchParam('version');
  const [file] = useSearchParam('file');
  return (
    <Stack gap="sm">
      <Group gap="xs">
        {file ? (
          <Button
            component={Link}
            to={paths.file(project, '', { version })}
            variant="default"
            leftSection={<ArrowLeft size={15} />}
          >
            {t('all')}
          </Button>
        ) : (
          <SearchField param="path" name={t('find')} />
        )}
        <VersionSelect project={project} name={words('version')} value={version} onChange={setVersion} />
      </Group>
      {file ? (
        <FileView project={project} version={version} path={file} />
      ) : (
        <FileList project={project} version={version} />
      )}
    </Stack>
  );
}
