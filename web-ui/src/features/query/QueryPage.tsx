import { Button, Group, NativeSelect, Select, Stack, Textarea } from '@mantine/core';
import { getHotkeyHandler, useInputState } from '@mantine/hooks';
import { Database, Play } from 'lucide-react';
import { useRef } from 'react';
import { api } from '@/api/client';
import { Empty } from '@/parts/Empty';
import { ErrorNote } from '@/parts/ErrorNote';
import { TextLink } from '@/parts/links';
import { Loaded } from '@/parts/Loaded';
import { Page } from '@/parts/Page';
import { useChangeSearch, useSearchParam } from '@/parts/useSearchParam';
import { paths } from '@/paths';
import { useProjectsWith } from '@/session/access';
import { useWords } from '@/text/words';
import { Result } from './Result';
import { useText } from './texts';

function Console({ projects }: { projects: string[] }) {
  const t = useText();
  const words = useWords();
  const change = useChangeSearch();
  const [project = projects[0] ?? ''] = useSearchParam('project');
  const connections = api.useQuery('get', '/api/v1/projects/{project}/connections', { params: { path: { project } } });
  const names = connections.data?.filter(({ kind }) => kind === 'jdbc').map(({ name }) => name) ?? [];
  const [chosen] = useSearchParam('connection');
  const name = names.find((each) => each === chosen) ?? names[0] ?? '';
  const [sql, setSql] = useInputState('');
  const [maxRows, setMaxRows] = useInputState('1000');
  const editor = useRef<HTMLTextAreaElement>(null);
  const query = api.useMutation('post', '/api/v1/projects/{project}/connections/{name}/query');

  function choose(changes: { project: string | null; connection: string | null }) {
    query.reset();
    change(changes);
  }

  function run() {
    const selected = sql.slice(editor.current?.selectionStart, editor.current?.selectionEnd).trim();
    if (sql.trim() && !query.isPending) {
      query.mutate({ params: { path: { project, name } }, body: { sql: selected || sql, maxRows: Number(maxRows) } });
    }
  }

  return (
    <Stack gap="sm">
      <Group gap="xs">
        <Select
          label={words('project')}
          searchable
          limit={50}
          allowDeselect={false}
          data={projects}
          value={project}
          onChange={(other) => choose({ project: other, connection: null })}
        />
        {name && (
          <>
            <NativeSelect
              label={t('connection')}
              data={names}
              value={name}
              onChange={({ target }) => choose({ project, connection: target.value })}
            />
            <NativeSelect label={t('maxRows')} data={['100', '1000', '10000']} value={maxRows} onChange={setMaxRows} />
          </>
        )}
      </Group>
      <Loaded query={connections}>
        {() =>
          name ? (
            <>
              <Textarea
                ref={editor}
                label={t('sql')}
                description={t('shortcut')}
                autosize
                minRows={4}
                maxRows={16}
                spellCheck={false}
                styles={{ input: { fontFamily: 'var(--mantine-font-family-monospace)' } }}
                value={sql}
                onChange={setSql}
                onKeyDown={getHotkeyHandler([['mod+Enter', run]])}
              />
              <Group>
                <Button leftSection={<Play size={15} />} disabled={!sql.trim()} loading={query.isPending} onClick={run}>
                  {t('run')}
                </Button>
              </Group>
            </>
          ) : (
            <Empty icon={Database} title={t('noConnection', { project })}>
              <TextLink to={paths.project(project, 'connections')}>{t('addConnection')}</TextLink>
            </Empty>
          )
        }
      </Loaded>
      <ErrorNote error={query.error} />
      {query.data && <Result result={query.data} />}
    </Stack>
  );
}

export function Component() {
  const t = useText();
  return (
    <Page title={t('title')} about={t('about')}>
      <Loaded query={useProjectsWith('WRITE')}>
        {(projects) =>
          projects.length > 0 ? (
            <Console projects={projects} />
          ) : (
            <Empty icon={Database} title={t('noProject')} hint={t('noProjectHint')} />
          )
        }
      </Loaded>
    </Page>
  );
}
