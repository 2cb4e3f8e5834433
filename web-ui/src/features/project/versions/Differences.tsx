import { Accordion, Button, Group, Paper, Stack, Text } from '@mantine/core';
import { Equal, Minus, Pencil, Plus } from 'lucide-react';
import { useState } from 'react';
import { api } from '@/api/client';
import type { Schemas } from '@/api/types';
import { Empty } from '@/parts/Empty';
import { Facts } from '@/parts/Facts';
import { Loaded } from '@/parts/Loaded';
import { ToneBadge } from '@/status/StatusBadge';
import { readOnce } from '../files/Files';
import { Diff } from '../files/Source';
import { useText } from './texts';

type Kind = Schemas['FileChange']['kind'];

const looks = {
  ADDED: { tone: 'good', icon: Plus },
  REMOVED: { tone: 'bad', icon: Minus },
  CHANGED: { tone: 'warning', icon: Pencil },
} as const;

const namesAtMost = 20;
const filesAtATime = 50;

function KindBadge({ kind }: { kind: Kind }) {
  return <ToneBadge {...looks[kind]}>{useText()(kind)}</ToneBadge>;
}

function NamesByKind({ changes }: { changes: { name: string; kind: Kind }[] }) {
  const t = useText();
  return (Object.keys(looks) as Kind[]).map((kind) => {
    const names = changes.filter((change) => change.kind === kind).map(({ name }) => name);
    return (
      names.length > 0 && (
        <Group key={kind} gap={8} wrap="nowrap" align="flex-start" mt={4}>
          <KindBadge kind={kind} />
          <span>
            {names.slice(0, namesAtMost).join(', ')}{' '}
            {names.length > namesAtMost && t('andMore', { count: names.length - namesAtMost })}
          </span>
        </Group>
      )
    );
  });
}

function FileChanges({ files }: { files: Schemas['FileChange'][] }) {
  const t = useText();
  const [shown, setShown] = useState(filesAtATime);
  const [open, setOpen] = useState(files.slice(0, 3).map(({ path }) => path));
  return (
    <>
      <Accordion multiple variant="contained" value={open} onChange={setOpen} transitionDuration={0}>
        {files.slice(0, shown).map(({ path, kind, diff }) => (
          <Accordion.Item key={path} value={path} bg="var(--mantine-color-body)">
            <Accordion.Control icon={<KindBadge kind={kind} />}>
              <Text span size="sm" className="prose">
                {path}
              </Text>
            </Accordion.Control>
            <Accordion.Panel>
              {open.includes(path) && (diff ? <Diff label={path} diff={diff} /> : <Text size="sm">{t('noDiff')}</Text>)}
            </Accordion.Panel>
          </Accordion.Item>
        ))}
      </Accordion>
      {files.length > shown && (
        <Button variant="default" onClick={() => setShown(shown + filesAtATime)}>
          {t('more', { count: Math.min(filesAtATime, files.length - shown) })}
        </Button>
      )}
    </>
  );
}

export function Differences({ project, from, to }: { project: string; from: string; to: string }) {
  const t = useText();
  const query = api.useQuery(
    'get',
    '/api/v1/projects/{project}/comparison',
    { params: { path: { project }, query: { from, to } } },
    readOnce,
  );
  return (
    <Loaded query={query}>
      {({ flows, jobs, files }) =>
        files.length === 0 ? (
          <Paper withBorder>
            <Empty icon={Equal} title={t('same')} />
          </Paper>
        ) : (
          <Stack gap="sm">
            <Facts
              facts={[
                [
                  t('flows'),
                  flows.length > 0 && <NamesByKind changes={flows.map(({ flow, kind }) => ({ name: flow, kind }))} />,
                ],
                [
                  t('jobs'),
                  jobs.length > 0 && <NamesByKind changes={jobs.map(({ job, kind }) => ({ name: job, kind }))} />,
                ],
              ]}
            />
            <FileChanges key={`${from}-${to}`} files={files} />
          </Stack>
        )
      }
    </Loaded>
  );
}
