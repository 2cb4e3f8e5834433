import { Activity } from 'lucide-react';
import { api } from '@/api/client';
import { useLive } from '@/live/useLive';
import { Empty } from '@/parts/Empty';
import { ProjectFilter } from '@/parts/filters';
import { Page } from '@/parts/Page';
import { PageTabs } from '@/parts/PageTabs';
import { useSearchParam } from '@/parts/useSearchParam';
import { RunTable } from './RunTable';
import { useText } from './texts';

export function Component() {
  const t = useText();
  const [project] = useSearchParam('project');
  const unfinished = { project, unfinished: true };
  const counted = api.useQuery('get', '/api/v1/runs/count', { params: { query: unfinished } });
  useLive(counted, { project });
  const count = counted.data?.count;
  return (
    <Page title={t('executing')} actions={<ProjectFilter unlabelled />}>
      <PageTabs
        tabs={[
          {
            id: 'unfinished',
            label: count ? t('unfinishedCount', { count }) : t('unfinished'),
            content: (
              <RunTable
                filters={unfinished}
                empty={<Empty icon={Activity} title={t('nothingRuns')} hint={t('nothingRunsHint')} />}
              />
            ),
          },
          {
            id: 'finished',
            label: t('finished'),
            content: (
              <RunTable
                filters={{ project, unfinished: false }}
                empty={<Empty title={t('noRuns')} hint={t('noRunsHint')} />}
              />
            ),
          },
        ]}
      />
    </Page>
  );
}
