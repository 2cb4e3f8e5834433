import { lazy, Suspense } from 'react';
import type { Schedule, Schemas } from '@/api/types';
import { openDialog } from '@/parts/dialogs';
import { Loading } from '@/parts/Loaded';
import { useText } from '../texts';

const Editor = lazy(() => import('./Editor'));

/** Gives a function that opens the editor: on a new schedule whose runs are like `run`, or on the one to `edit`. */
export function useOpenEditor() {
  const t = useText();
  return (run: Schemas['RunRequest'], edit?: Schedule) =>
    openDialog(
      edit ? t('editTitle', { name: edit.name, flow: run.flow }) : t('newTitle', { flow: run.flow }),
      (close) => (
        <Suspense fallback={<Loading />}>
          <Editor {...{ run, edit, close }} />
        </Suspense>
      ),
      1140,
    );
}
