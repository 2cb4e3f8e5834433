import { Radio, Stack, Text } from '@mantine/core';
import { useState } from 'react';
import { api, http } from '@/api/client';
import type { Run } from '@/api/types';
import { ActionForm } from '@/parts/dialogs';
import { ErrorNote } from '@/parts/ErrorNote';
import { useText } from './texts';
import { RetryPreview } from './Touched';

/** Neither version is a safe guess, so where there is a newer one the user has to choose. */
export function ResumeDialog({ run, close }: { run: Run; close: () => void }) {
  const t = useText();
  const [choice, setChoice] = useState<string | null>(null);
  const project = api.useQuery(
    'get',
    '/api/v1/projects/{project}',
    { params: { path: { project: run.project } } },
    { refetchOnMount: 'always' },
  );
  const newest = project.data?.version ?? run.version;
  const mustChoose = newest !== run.version;
  return (
    <ActionForm
      action={t('resume')}
      close={close}
      disabled={!project.isFetchedAfterMount || (mustChoose && !choice)}
      run={() =>
        http.POST('/api/v1/runs/{id}/resume', {
          params: { path: { id: run.id } },
          body: { newestVersion: choice === 'newest' },
        })
      }
    >
      <Text size="sm">{t('resumeKeeps')}</Text>
      <RetryPreview run={run.id} />
      <ErrorNote error={project.error} />
      {mustChoose && (
        <Radio.Group label={t('whichVersion')} value={choice} onChange={setChoice}>
          <Stack gap="xs" mt="xs">
            <Radio value="newest" label={t('newestVersion', { version: newest })} description={t('newestHint')} />
            <Radio value="own" label={t('ownVersion', { version: run.version })} />
          </Stack>
        </Radio.Group>
      )}
    </ActionForm>
  );
}
