import { Alert, Button, Text } from '@mantine/core';
import { Lock } from 'lucide-react';
import { useState } from 'react';
import { useNavigate } from 'react-router';
import { bodyOf, http } from '@/api/client';
import { newIdempotencyKey } from '@/api/idempotency';
import type { Run, Schemas } from '@/api/types';
import { useOpenEditor } from '@/features/schedules/editor/openEditor';
import { useFlowGraph } from '@/graph/useFlowGraph';
import { ActionForm } from '@/parts/dialogs';
import { Loaded } from '@/parts/Loaded';
import { paths } from '@/paths';
import { useCan } from '@/session/access';
import { ownLabel } from './label';
import { withoutLostJobs } from './lostJobs';
import { RunOptionsEditor, type RunRequest } from './RunOptionsEditor';
import { useText } from './texts';

export interface Launch {
  project: string;
  flow: string;
  /** An earlier run, whose options and date are filled in. */
  like?: Run;
}

type Props = Launch & { close: () => void };

function requestLike(run: Run, graph: Schemas['FlowGraph']): RunRequest {
  const { project, flow, options, dates } = run;
  return withoutLostJobs({ ...options, project, flow, label: ownLabel(run), date: dates.date }, graph)[0];
}

function RunForm({ project, flow, like, close, graph }: Props & { graph: Schemas['FlowGraph'] }) {
  const t = useText();
  const navigate = useNavigate();
  // The key lasts as long as the request does, so pressing again after a lost reply starts no second run.
  const [{ request, key }, setDraft] = useState(() => ({
    request: like ? requestLike(like, graph) : { project, flow },
    key: newIdempotencyKey(),
  }));
  const { lock } = graph.flow;
  const openEditor = useOpenEditor();
  const schedule = useCan(project)('SCHEDULE') && (
    <Button
      variant="default"
      onClick={() => {
        close();
        openEditor(request);
      }}
    >
      {t('schedule')}
    </Button>
  );

  async function submit() {
    const run = await bodyOf(
      http.POST('/api/v1/runs', { params: { header: { 'Idempotency-Key': key } }, body: request }),
    );
    await navigate(paths.run(run.id));
  }

  return (
    <ActionForm action={t('runNow')} run={submit} close={close} disabled={lock.locked} other={schedule}>
      {lock.locked && (
        <Alert color="gray" icon={<Lock size={16} />} p="sm">
          {t('locked')} {lock.message}
        </Alert>
      )}
      {like && (
        <Text size="sm" c="dimmed">
          {t('filledIn', { id: like.id, version: graph.version })}
        </Text>
      )}
      <RunOptionsEditor
        graph={graph}
        value={request}
        onChange={(next) => setDraft({ request: next, key: newIdempotencyKey() })}
      />
    </ActionForm>
  );
}

export default function RunDialog(props: Props) {
  return (
    <Loaded query={useFlowGraph(props.project, props.flow)}>{(graph) => <RunForm {...props} graph={graph} />}</Loaded>
  );
}
