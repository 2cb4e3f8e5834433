import { Checkbox, Grid, Stack, Text } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { keepPreviousData } from '@tanstack/react-query';
import { useState } from 'react';
import { useNavigate } from 'react-router';
import { api, bodyOf, http } from '@/api/client';
import { ApiError } from '@/api/errors';
import { newIdempotencyKey } from '@/api/idempotency';
import type { Schedule, Schemas } from '@/api/types';
import { useFlowGraph } from '@/graph/useFlowGraph';
import { RunOptionsEditor } from '@/launch/RunOptionsEditor';
import { ActionForm } from '@/parts/dialogs';
import { Empty } from '@/parts/Empty';
import { ErrorNote } from '@/parts/ErrorNote';
import { FormTabs } from '@/parts/FormTabs';
import { Loaded } from '@/parts/Loaded';
import { paths } from '@/paths';
import { useFlowSchedules } from '../schedules/useFlowSchedules';
import { type BackfillRequest, BackfillFields } from './BackfillFields';
import { Plan } from './Plan';
import { useText } from './texts';

export interface BackfillStart {
  project: string;
  flow: string;
  /** The schedule to offer first. */
  name?: string;
  /** An earlier backfill's request, to fill in. */
  like?: BackfillRequest;
}

type Props = BackfillStart & { close: () => void };

interface FormProps extends Props {
  graph: Schemas['FlowGraph'];
  schedules: Schedule[];
  first: Schedule;
}

function Form({ project, flow, like, close, graph, schedules, first }: FormProps) {
  const t = useText();
  const navigate = useNavigate();
  // The key lasts as long as the request does, so pressing again after a lost reply begins no second backfill.
  const [{ request, key }, setDraft] = useState<{ request: BackfillRequest; key: string }>(() => ({
    request: { run: { project, flow }, from: '', to: '', ...like, schedule: first.name },
    key: newIdempotencyKey(),
  }));
  const set = (change: Partial<BackfillRequest>) =>
    setDraft({ request: { ...request, ...change }, key: newIdempotencyKey() });
  const schedule = schedules.find(({ name }) => name === request.schedule) ?? first;

  const [body] = useDebouncedValue(request, 300);
  const enabled = !!(body.from.trim() && body.to.trim());
  const preview = api.useQuery(
    'post',
    '/api/v1/backfills/preview',
    { body },
    { enabled, placeholderData: keepPreviousData, gcTime: 0 },
  );
  // Only what has been shown can be started.
  const runs = enabled && body === request && preview.isSuccess && !preview.isPlaceholderData ? preview.data.runs : 0;
  const ignoresDate = preview.error instanceof ApiError && preview.error.code === 'DATE_NOT_USED';

  async function start() {
    const { id } = await bodyOf(
      http.POST('/api/v1/backfills', { params: { header: { 'Idempotency-Key': key } }, body: request }),
    );
    await navigate(paths.backfill(id));
  }

  const dates = (
    <Grid gap="lg">
      <Grid.Col span={{ base: 12, md: 6 }}>
        <BackfillFields schedules={schedules} schedule={schedule} value={request} onChange={set} />
      </Grid.Col>
      <Grid.Col span={{ base: 12, md: 6 }}>
        <Stack gap="xs">
          {enabled ? <Loaded query={preview}>{(plan) => <Plan plan={plan} />}</Loaded> : <Empty title={t('fillIn')} />}
          {(ignoresDate || request.force) && (
            <Checkbox
              label={t('force')}
              checked={!!request.force}
              onChange={(event) => set({ force: event.target.checked })}
            />
          )}
        </Stack>
      </Grid.Col>
    </Grid>
  );

  const { run } = request;
  const options = (
    <Stack gap="xs">
      <Text size="sm" c="dimmed">
        {t('optionsHint')}
      </Text>
      <RunOptionsEditor
        key={schedule.id}
        graph={graph}
        withoutDate
        withoutOverlap
        value={{
          ...run,
          parameters: { ...schedule.run.parameters, ...run.parameters },
          disabled: [...new Set([...(schedule.run.disabled ?? []), ...(run.disabled ?? [])])],
        }}
        onChange={(next) => set({ run: next })}
      />
      <ErrorNote error={enabled && preview.error} />
    </Stack>
  );

  return (
    <ActionForm action={runs ? t('startRuns', { count: runs }) : t('start')} disabled={!runs} run={start} close={close}>
      <FormTabs
        tabs={[
          { id: 'dates', label: t('dates'), content: dates },
          { id: 'options', label: t('options'), content: options },
        ]}
      />
    </ActionForm>
  );
}

export default function BackfillDialog(props: Props) {
  const t = useText();
  const all = useFlowSchedules(props.project, props.flow);
  function form(graph: Schemas['FlowGraph'], schedules: Schedule[]) {
    const first = schedules.find(({ name }) => name === props.name) ?? schedules[0];
    return first ? (
      <Form {...props} {...{ graph, schedules, first }} />
    ) : (
      <Empty title={t('noSchedule')} hint={t('noScheduleHint')} />
    );
  }
  return (
    <Loaded query={useFlowGraph(props.project, props.flow)}>
      {(graph) => (
        <Loaded query={all}>
          {({ items }) =>
            form(
              graph,
              items.filter(({ timing }) => !timing.at),
            )
          }
        </Loaded>
      )}
    </Loaded>
  );
}
