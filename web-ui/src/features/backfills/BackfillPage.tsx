import { Button } from '@mantine/core';
import { type LucideIcon, Pause, Play, RotateCw, Square, UserCheck } from 'lucide-react';
import { useParams } from 'react-router';
import { api, http } from '@/api/client';
import type { Backfill } from '@/api/types';
import { useLive } from '@/live/useLive';
import { confirm } from '@/parts/dialogs';
import { Empty } from '@/parts/Empty';
import { Facts } from '@/parts/Facts';
import { TextLink } from '@/parts/links';
import { Loaded } from '@/parts/Loaded';
import { Page } from '@/parts/Page';
import { paths } from '@/paths';
import { useCan, useMe } from '@/session/access';
import { Reason } from '@/status/Reason';
import { useWords } from '@/text/words';
import { Duration, Time } from '@/time/Time';
import { RunTable } from '../history/RunTable';
import { useOpenBackfill } from './openBackfill';
import { BackfillBadge, BackfillProgress, DateRange } from './parts';
import { useText } from './texts';

const verbs = { pause: 'pause', resume: 'resume', cancel: 'cancel', takeOver: 'take-over' } as const;

function Actions({ backfill }: { backfill: Backfill }) {
  const t = useText();
  const me = useMe();
  const openBackfill = useOpenBackfill();
  const { id, project, flow, status, owner, progress, request } = backfill;
  if (!useCan(project)('EXECUTE') || status === 'CANCELLING') {
    return null;
  }

  if (status !== 'RUNNING' && status !== 'PAUSED') {
    const like = { ...request, reprocess: 'FAILED' as const };
    return (
      progress.failed + progress.leftFailed + progress.notReached > 0 && (
        <Button
          leftSection={<RotateCw size={15} />}
          onClick={() => openBackfill({ project, flow, name: backfill.schedule, like })}
        >
          {t('again')}
        </Button>
      )
    );
  }

  function button(action: keyof typeof verbs, Icon: LucideIcon) {
    const ask = () =>
      confirm({
        title: t(`${action}Title`, { id }),
        body: t(`${action}Body`, { owner, active: progress.active, notReached: progress.notReached }),
        action: t(action),
        danger: action === 'cancel',
        run: () => http.POST(`/api/v1/backfills/{id}/${verbs[action]}`, { params: { path: { id } } }),
      });
    return (
      <Button variant={action === 'resume' ? 'filled' : 'default'} leftSection={<Icon size={15} />} onClick={ask}>
        {t(action)}
      </Button>
    );
  }

  return (
    <>
      {status === 'PAUSED' ? button('resume', Play) : button('pause', Pause)}
      {owner !== me.name && button('takeOver', UserCheck)}
      {button('cancel', Square)}
    </>
  );
}

function BackfillView({ backfill }: { backfill: Backfill }) {
  const t = useText();
  const words = useWords();
  const { id, project, flow, status, reason, request } = backfill;
  return (
    <Page
      title={t('title', { id })}
      trail={[
        { label: t('backfills'), to: paths.backfills },
        { label: project, to: paths.project(project) },
        { label: flow, to: paths.flow(project, flow, { tab: 'schedules' }) },
      ]}
      badge={<BackfillBadge status={status} />}
      actions={<Actions backfill={backfill} />}
    >
      <Facts
        facts={[
          [t('dates'), <DateRange backfill={backfill} />],
          [t('schedule'), backfill.schedule],
          [t('atOnce'), backfill.maxActiveRuns],
          [t('reprocess'), t(request.reprocess ?? 'NONE')],
          [words('started'), <Time value={backfill.submittedAt} />],
          [words('duration'), <Duration from={backfill.submittedAt} to={backfill.endedAt} />],
          [t('owner'), backfill.owner],
          [t('runs'), <TextLink to={paths.history({ backfill: id })}>{t('filterRuns')}</TextLink>],
        ]}
      />
      {reason && <Reason tone="warning">{reason}</Reason>}
      <BackfillProgress progress={backfill.progress} large />
      <RunTable filters={{ project, flow, backfill: id }} empty={<Empty title={t('noRuns')} />} />
    </Page>
  );
}

export function Component() {
  const id = Number(useParams().id);
  const query = api.useQuery('get', '/api/v1/backfills/{id}', { params: { path: { id } } });
  useLive(query, { project: query.data?.project, flow: query.data?.flow });
  return <Loaded query={query}>{(backfill) => <BackfillView backfill={backfill} />}</Loaded>;
}
