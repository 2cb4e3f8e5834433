import { Button, Group, Text, Textarea } from '@mantine/core';
import { useState } from 'react';
import { http } from '@/api/client';
import type { Schemas } from '@/api/types';
import { Hierarchy } from '@/graph/Hierarchy';
import { ActionForm, openDialog } from '@/parts/dialogs';
import { useRunNodes } from '../useRunNodes';
import { useText } from './texts';
import { Touched } from './Touched';

type Approval = Schemas['ApprovalView'];
type Verdict = 'approve' | 'reject';

function DecisionDialog({ approval, verdict, close }: { approval: Approval; verdict: Verdict; close: () => void }) {
  const t = useText();
  const [comment, setComment] = useState('');
  const { run: id, job, question } = approval;
  const flow = new Hierarchy(useRunNodes(id).data ?? []);
  const wait = flow.get(job);
  const after = new Set(wait && flow.descendantsOf(wait).map((node) => node.path));
  return (
    <ActionForm
      action={t(verdict)}
      danger={verdict === 'reject'}
      close={close}
      run={() =>
        http.POST(`/api/v1/runs/{id}/${verdict}`, { params: { path: { id } }, body: { job, comment: comment || null } })
      }
    >
      <Text className="prose">{question}</Text>
      {verdict === 'reject' && <Text size="sm">{t('rejectHint')}</Text>}
      <Touched
        run={id}
        effects={[[t('waitingForIt'), (node) => flow.outwardFrom(node).some(({ path }) => after.has(path))]]}
      />
      <Textarea label={t('comment')} value={comment} onChange={(event) => setComment(event.target.value)} />
    </ActionForm>
  );
}

/** The buttons for an approval, if this user may decide it. */
export function Decision({ approval }: { approval: Approval }) {
  const t = useText();
  const ask = (verdict: Verdict) =>
    openDialog(t(`${verdict}Title`, { job: approval.job }), (close) => (
      <DecisionDialog {...{ approval, verdict, close }} />
    ));
  return (
    approval.mayDecide && (
      <Group gap={6} wrap="nowrap" flex="none">
        <Button size="compact-sm" onClick={() => ask('approve')}>
          {t('approve')}
        </Button>
        <Button size="compact-sm" variant="default" onClick={() => ask('reject')}>
          {t('reject')}
        </Button>
      </Group>
    )
  );
}
