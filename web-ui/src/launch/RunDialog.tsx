import { Alert, Text } from '@mantine/core';
import { Lock } from 'lucide-react';
import { useState } from 'react';
import { useNavigate } from 'react-router';
import { bodyOf, http } from '@/api/client';
import { newIdempotencyKey } from '@/api/idempotency';
import type { Run, Schemas } from '@/api/types';
import { useFlowGraph } from '@/graph/useFlowGraph';
import { ActionForm } from '@/parts/dialogs';
import { Loaded } from '@/parts/Loaded';
import { paths } from '@/paths';
import { ownLabel } from './label';
import { RunOptionsEditor, type RunRequest } from './RunOptionsEditor';
import { useText } from './texts';

export interface Launch {
  project: string;
  flow: string;
  /** An earlier run, whose options and date are filled in. */
  like?: Run;
}

type Props = Launch & { close: () => void };

/** Nodes that the current version no longer has are left out, as the server would refuse them. */
function requestLike(run: Run, graph: Schemas['FlowGraph']): RunRequest {
  const { project, flow, options, dates } = run;
  const known = new Set(graph.nodes.map((node) => node.path));
  return {
    ...options,
    project,
    flow,
    label: ownLabel(run),
    date: dates.date,
    disabled: options.disabled.filter((path) => known.has(path)),
    nodeProperties: Object.fromEntries(Object.entries(options.nodeProperties).filter(([path]) => known.has(path))),
  };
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

  async function submit() {
    const run = await bodyOf(
      http.POST('/api/v1/runs', { params: { header: { 'Idempotency-Key': key } }, body: request }),
    );
    await navigate(paths.run(run.id));
  }

  return (
    <ActionForm action={t('runNow')} run={submit} close={close} disabled={lock.locked}>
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
