import { Button } from '@mantine/core';
import { type LucideIcon, Pause, Play, Redo2, Square, StepForward } from 'lucide-react';
import type { ReactNode } from 'react';
import { http } from '@/api/client';
import type { Run } from '@/api/types';
import { RunButton } from '@/launch/RunButton';
import { confirm, openDialog } from '@/parts/dialogs';
import { useCan } from '@/session/access';
import { isBad, isFinal } from '@/status/statuses';
import type { RunFlow } from '../selection';
import { ResumeDialog } from './ResumeDialog';
import { useText } from './texts';
import { type Effect, having, RetryPreview, Touched } from './Touched';

const routes = {
  pause: '/api/v1/runs/{id}/pause',
  unpause: '/api/v1/runs/{id}/unpause',
  kill: '/api/v1/runs/{id}/kill',
  retry: '/api/v1/runs/{id}/retry-failed',
} as const;

const running = having('RUNNING');
const notStarted = having('QUEUED', 'READY');

/** What can be done to the run in its present state, by this user. */
export function RunActions({ run, flow }: { run: Run; flow: RunFlow }) {
  const t = useText();
  const { id, project, status } = run;
  if (!useCan(project)('EXECUTE') || status === 'KILLING') {
    return null;
  }

  if (isFinal(status)) {
    const askResume = () => openDialog(t('resumeTitle', { id }), (close) => <ResumeDialog run={run} close={close} />);
    return (
      <>
        {isBad(status) && (
          <Button leftSection={<StepForward size={15} />} onClick={askResume}>
            {t('resume')}
          </Button>
        )}
        <RunButton project={project} flow={run.flow} like={run} variant="default" />
      </>
    );
  }

  const touching = (...effects: Effect[]) => <Touched run={id} effects={effects} />;
  function button(action: keyof typeof routes, Icon: LucideIcon, body: ReactNode) {
    const ask = () =>
      confirm({
        title: t(`${action}Title`, { id }),
        body,
        action: t(action),
        danger: action === 'kill',
        run: () => http.POST(routes[action], { params: { path: { id } } }),
      });
    const variant = action === 'retry' || action === 'unpause' ? 'filled' : 'default';
    return (
      <Button variant={variant} leftSection={<Icon size={15} />} onClick={ask}>
        {t(action)}
      </Button>
    );
  }

  return (
    <>
      {flow.jobs().some(having('FAILED')) && button('retry', Redo2, <RetryPreview run={id} />)}
      {status === 'PAUSED' && button('unpause', Play, touching([t('goOn'), notStarted]))}
      {status !== 'PAUSED' && button('pause', Pause, touching([t('finishing'), running], [t('heldBack'), notStarted]))}
      {button('kill', Square, touching([t('stopped'), running], [t('cancelled'), notStarted]))}
    </>
  );
}
