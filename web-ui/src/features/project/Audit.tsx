import { Stack } from '@mantine/core';
import { api } from '@/api/client';
import { AuditTrail } from '@/features/audit/AuditTrail';
import { Named } from '@/parts/cells';
import { Empty } from '@/parts/Empty';
import { numbered, PagedTable, usePaging } from '@/parts/PagedTable';
import { Section } from '@/parts/Section';
import { useCan } from '@/session/access';
import { useWords } from '@/text/words';
import { Time } from '@/time/Time';
import { useText } from './texts';

export function Audit({ project }: { project: string }) {
  const t = useText();
  const words = useWords();
  const isAdmin = useCan(project)('ADMIN');
  const paging = usePaging(null, isAdmin ? 10 : 25);
  const query = api.useQuery('get', '/api/v1/projects/{project}/log', {
    params: { path: { project }, query: numbered(paging) },
  });
  return (
    <Stack gap="xl">
      <Section title={t('changes')}>
        <PagedTable
          label={t('changes')}
          query={query}
          paging={paging}
          rowKey={(event) => event.id}
          empty={<Empty title={t('noChanges')} />}
          columns={[
            { title: words('user'), cell: (event) => <Named name={event.user} about={<Time value={event.at} />} /> },
            { title: t('what'), cell: (event) => <span className="prose">{event.message}</span> },
          ]}
        />
      </Section>
      {isAdmin && (
        <Section title={t('trail')} about={t('trailHint')}>
          <AuditTrail project={project} />
        </Section>
      )}
    </Stack>
  );
}
