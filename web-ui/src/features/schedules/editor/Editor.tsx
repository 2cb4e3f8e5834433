import { Grid, Stack, Text, TextInput } from '@mantine/core';
import { useMemo, useState } from 'react';
import { useNavigate } from 'react-router';
import { bodyOf, http } from '@/api/client';
import type { Schedule, Schemas } from '@/api/types';
import { useFlowGraph } from '@/graph/useFlowGraph';
import { withoutLostJobs } from '@/launch/lostJobs';
import { RunOptionsEditor, type RunRequest } from '@/launch/RunOptionsEditor';
import { ActionForm } from '@/parts/dialogs';
import { FormTabs } from '@/parts/FormTabs';
import { Loaded } from '@/parts/Loaded';
import { paths } from '@/paths';
import { useMe } from '@/session/access';
import { Reason } from '@/status/Reason';
import { useWords } from '@/text/words';
import { useZone } from '@/time/zone';
import { useFlowSchedules } from '../useFlowSchedules';
import { NextTimes } from './NextTimes';
import { useText } from './texts';
import { type Timing, TimingFields } from './TimingFields';

interface Props {
  run: RunRequest;
  edit: Schedule | undefined;
  close: () => void;
}

function freeName(taken: string[]) {
  let name = 'default';
  for (let number = 2; taken.includes(name); number++) {
    name = `schedule-${number}`;
  }
  return name;
}

function Form({ edit, close, graph, taken, ...props }: Props & { graph: Schemas['FlowGraph']; taken: string[] }) {
  const t = useText();
  const words = useWords();
  const me = useMe();
  const zone = useZone();
  const navigate = useNavigate();
  const [name, setName] = useState(edit?.name ?? freeName(taken));
  const [timing, setTiming] = useState<Timing>(edit?.timing ?? { cron: '0 2 * * *', timezone: zone });
  const [kept, lost] = withoutLostJobs({ ...props.run, date: null }, graph);
  const [run, setRun] = useState(kept);
  // Saving under a name that is in use would replace that schedule.
  const clashes = !edit && taken.includes(name.trim());

  // The preview is of a new schedule, which would catch up on times that this one has been through.
  const previewed = useMemo(
    () => (edit?.timing.catchup === 'ALL' ? { ...timing, catchup: null } : timing),
    [edit, timing],
  );

  async function save() {
    const saved = await bodyOf(
      http.PUT('/api/v1/schedules', { body: { name: edit?.name ?? name.trim(), timing, run } }),
    );
    if (!edit) {
      await navigate(paths.schedule(saved.id));
    }
  }

  const when = (
    <Grid gap="lg">
      <Grid.Col span={{ base: 12, md: 5.25 }}>
        <Stack gap="xs">
          {!edit && (
            <TextInput
              label={words('name')}
              required
              maxLength={100}
              error={clashes && t('nameTaken')}
              value={name}
              onChange={(event) => setName(event.target.value)}
            />
          )}
          <TimingFields value={timing} onChange={setTiming} />
        </Stack>
      </Grid.Col>
      <Grid.Col span={{ base: 12, md: 6.75 }}>
        <NextTimes timing={previewed} />
      </Grid.Col>
    </Grid>
  );
  const options = <RunOptionsEditor graph={graph} value={run} onChange={setRun} withoutDate />;
  return (
    <ActionForm action={edit ? words('save') : t('create')} disabled={clashes} run={save} close={close}>
      {lost.length > 0 && <Reason tone="warning">{t('lost', { jobs: lost.join(', ') })}</Reason>}
      <FormTabs
        tabs={[
          { id: 'when', label: t('when'), content: when },
          { id: 'options', label: t('options'), content: options },
        ]}
      />
      {edit && edit.owner !== me.name && <Text size="sm">{t('becomesYours', { owner: edit.owner })}</Text>}
    </ActionForm>
  );
}

export default function Editor(props: Props) {
  const { project, flow } = props.run;
  const schedules = useFlowSchedules(project, flow);
  return (
    <Loaded query={useFlowGraph(project, flow)}>
      {(graph) => (
        <Loaded query={schedules}>
          {({ items }) => <Form {...props} graph={graph} taken={items.map(({ name }) => name)} />}
        </Loaded>
      )}
    </Loaded>
  );
}
