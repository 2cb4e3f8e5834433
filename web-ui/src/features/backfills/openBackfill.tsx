import { lazy, Suspense } from 'react';
import { openDialog } from '@/parts/dialogs';
import { Loading } from '@/parts/Loaded';
import type { BackfillStart } from './BackfillDialog';
import { useText } from './texts';

const BackfillDialog = lazy(() => import('./BackfillDialog'));

export function useOpenBackfill() {
  const t = useText();
  return (start: BackfillStart) =>
    openDialog(
      t('newTitle', { flow: start.flow }),
      (close) => (
        <Suspense fallback={<Loading />}>
          <BackfillDialog {...start} close={close} />
        </Suspense>
      ),
      1140,
    );
}
