import { Button, Group, Paper, SimpleGrid, Stack, Text, Title } from '@mantine/core';
import { Check, HardDrive, Hourglass, Pause, Play, PowerOff, Server, WifiOff } from 'lucide-react';
import { api, http } from '@/api/client';
import type { Schemas } from '@/api/types';
import { useLive } from '@/live/useLive';
import { Tags } from '@/parts/cells';
import { confirm, notifyFailure } from '@/parts/dialogs';
import { Empty } from '@/parts/Empty';
import { Facts } from '@/parts/Facts';
import { Loaded } from '@/parts/Loaded';
import { Page } from '@/parts/Page';
import { useCan } from '@/session/access';
import { Reason } from '@/status/Reason';
import { ToneBadge } from '@/status/StatusBadge';
import { useText } from './texts';
import { Jobs, Load } from './usage';

type Executor = Schemas['ExecutorView'];

interface Props {
  executor: Executor;
  all: Executor[];
}

const looks = {
  alive: { tone: 'good', icon: Check },
  silent: { tone: 'bad', icon: WifiOff },
  draining: { tone: 'warning', icon: Hourglass },
  drained: { tone: 'neutral', icon: PowerOff },
  shortOfDisk: { tone: 'warning', icon: HardDrive },
} as const;

function DrainButton({ executor: { id, draining, queues }, all }: Props) {
  const t = useText();
  const params = { path: { id } };
  const undrain = api.useMutation('delete', '/api/v1/executors/{id}/drain', { onError: notifyFailure });
  const others = all.filter((other) => other.id !== id && other.active && !other.draining);
  const unserved = queues.filter((queue) => !others.some((other) => other.queues.includes(queue)));
  const drain = () =>
    confirm({
      title: t('drainTitle', { id }),
      body: (
        <Stack gap="xs">
          {t('drainEffect')}
          {unserved.length > 0 && <Reason tone="warning">{t('lastOne', { queues: unserved.join(', ') })}</Reason>}
        </Stack>
      ),
      action: t('drain'),
      run: () => http.PUT('/api/v1/executors/{id}/drain', { params }),
    });
  return (
    <Button
      size="xs"
      variant="default"
      ml="auto"
      loading={undrain.isPending}
      onClick={draining ? () => undrain.mutate({ params }) : drain}
    >
      {t(draining ? 'undrain' : 'drain')}
    </Button>
  );
}

function ExecutorCard({ executor, all }: Props) {
  const t = useText();
  const { id, host, port, active, draining, runs, types, clients } = executor;
  const holds = {
    alive: active,
    silent: !active,
    draining: draining && runs > 0,
    drained: draining && runs === 0,
    shortOfDisk: executor.shortOfDisk,
  };
  const states = (Object.keys(looks) as (keyof typeof looks)[]).filter((state) => holds[state]);
  const title = t('executor', { id });
  return (
    <Paper component="section" aria-label={title} withBorder p="md" fz="sm">
      <Stack gap="sm">
        <div>
          <Group gap="xs">
            <Title order={2}>{title}</Title>
            {states.map((state) => (
              <ToneBadge key={state} {...looks[state]}>
                {t(state)}
              </ToneBadge>
            ))}
            {useCan()('ADMIN') && <DrainButton executor={executor} all={all} />}
          </Group>
          <Text inherit c="dimmed" className="prose">
            {port > 0 ? `${host}:${port}` : host}
          </Text>
        </div>
        {active && holds.drained && <Reason tone="good">{t('mayStop')}</Reason>}
        <Load used={executor.busy} slots={executor.slots} />
        <Facts
          facts={[
            [t('queues'), <Tags names={executor.queues} />],
            [t('runsOnIt'), runs],
            [t('running'), <Jobs list={executor.running} />],
          ]}
        />
        <details>
          <Text component="summary" size="xs" c="dimmed" mb={6}>
            {t('types')}
          </Text>
          <Tags names={types.map((type) => (clients[type] ? `${type}: ${clients[type]}` : type))} />
        </details>
      </Stack>
    </Paper>
  );
}

function HoldButton({ held }: { held: boolean }) {
  const t = useText();
  const release = api.useMutation('put', '/api/v1/dispatch', { onError: notifyFailure });
  const run = () => http.PUT('/api/v1/dispatch', { body: { paused: true } });
  return held ? (
    <Button
      leftSection={<Play size={15} />}
      loading={release.isPending}
      onClick={() => release.mutate({ body: { paused: false } })}
    >
      {t('release')}
    </Button>
  ) : (
    <Button
      variant="default"
      leftSection={<Pause size={15} />}
      onClick={() => confirm({ title: t('hold'), body: t('holdEffect'), action: t('hold'), danger: true, run })}
    >
      {t('hold')}
    </Button>
  );
}

export function Component() {
  const t = useText();
  const query = api.useQuery('get', '/api/v1/executors');
  const dispatch = api.useQuery('get', '/api/v1/dispatch').data;
  useLive(query);
  return (
    <Page title={t('executors')} actions={useCan()('ADMIN') && dispatch && <HoldButton held={dispatch.paused} />}>
      {dispatch?.paused && <Reason tone="warning">{t('held')}</Reason>}
      <Loaded query={query}>
        {(all) =>
          all.length === 0 ? (
            <Empty icon={Server} title={t('noExecutor')} hint={t('noExecutorHint')} />
          ) : (
            <SimpleGrid cols={{ base: 1, md: 2 }}>
              {all.map((executor) => (
                <ExecutorCard key={executor.id} executor={executor} all={all} />
              ))}
            </SimpleGrid>
          )
        }
      </Loaded>
    </Page>
  );
}
