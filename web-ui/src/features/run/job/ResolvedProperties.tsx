import { Stack, TextInput } from '@mantine/core';
import { Search } from 'lucide-react';
import { useState } from 'react';
import { api } from '@/api/client';
import type { Run } from '@/api/types';
import { useLive } from '@/live/useLive';
import { Empty } from '@/parts/Empty';
import { Loaded } from '@/parts/Loaded';
import { PropertyTable } from '@/parts/PropertyTable';
import { useWords } from '@/text/words';
import { useText } from '../texts';
import type { Attempt } from './Attempts';

/** These come last: they are many, and the same for every job. */
const isBuiltIn = ({ source }: { source: string }) => Number(source === 'built-in');

function Recorded({ run, attempt }: { run: Run; attempt: Attempt }) {
  const t = useText();
  const words = useWords();
  const [wanted, setWanted] = useState('');
  const query = api.useQuery('get', '/api/v1/runs/{id}/properties', {
    params: { path: { id: run.id }, query: { job: attempt.job, attempt: attempt.number } },
  });
  useLive(query, { run: run.id });
  return (
    <Stack gap="xs" h="100%">
      <TextInput
        size="xs"
        aria-label={words('search')}
        placeholder={words('search')}
        leftSection={<Search size={14} />}
        value={wanted}
        onChange={(event) => setWanted(event.target.value)}
      />
      <Loaded query={query}>
        {(properties) => (
          <PropertyTable
            label={t('properties')}
            empty={t('noProperties')}
            rows={properties
              .filter(({ key, value }) => `${key}=${value}`.toLowerCase().includes(wanted.toLowerCase()))
              .sort((a, b) => isBuiltIn(a) - isBuiltIn(b))}
          />
        )}
      </Loaded>
    </Stack>
  );
}

/** The properties as the attempt saw them. */
export function ResolvedProperties({ run, attempt }: { run: Run; attempt: Attempt | undefined }) {
  const t = useText();
  return attempt?.task == null ? <Empty title={t('noProperties')} /> : <Recorded run={run} attempt={attempt} />;
}
