import { bodyOf, http } from '@/api/client';
import type { Run } from '@/api/types';
import { offsetIn } from '@/log/excerpt';
import { LogViewer } from '@/log/LogViewer';
import { useSearchParam } from '@/parts/useSearchParam';
import { useText } from './texts';

/** The run's own log. */
export function Journal({ run }: { run: Run }) {
  const t = useText();
  const [at, setAt] = useSearchParam('entry');
  return (
    <LogViewer
      // Resuming a run makes a complete journal grow again.
      key={run.endedAt}
      label={t('journal')}
      read={(offset, length) =>
        bodyOf(http.GET('/api/v1/runs/{id}/journal', { params: { path: { id: run.id }, query: { offset, length } } }))
      }
      links={{ at: offsetIn(at), hrefOf: (offset) => `?tab=journal&entry=${offset}`, go: setAt }}
    />
  );
}
