import { Button, type ButtonProps } from '@mantine/core';
import { Play, RotateCw } from 'lucide-react';
import { lazy, Suspense } from 'react';
import { openDialog } from '@/parts/dialogs';
import { Loading } from '@/parts/Loaded';
import { useCan } from '@/session/access';
import type { Launch } from './RunDialog';
import { useText } from './texts';

const RunDialog = lazy(() => import('./RunDialog'));

/** Opens the run dialog. It is not there for a user who may not run the flow. */
export function RunButton({ project, flow, like, ...look }: Launch & Pick<ButtonProps, 'size' | 'variant'>) {
  const t = useText();
  if (!useCan(project)('EXECUTE')) {
    return null;
  }
  const dialog = (close: () => void) => (
    <Suspense fallback={<Loading />}>
      <RunDialog {...{ project, flow, like, close }} />
    </Suspense>
  );
  return (
    <Button
      {...look}
      leftSection={like ? <RotateCw size={15} /> : <Play size={15} />}
      onClick={() => openDialog(t('title', { flow }), dialog, 1140)}
    >
      {t(like ? 'rerun' : 'run')}
    </Button>
  );
}
