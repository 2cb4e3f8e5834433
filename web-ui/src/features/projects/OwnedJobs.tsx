import { Stack } from '@mantine/core';
import { keepPreviousData } from '@tanstack/react-query';
import { api } from '@/api/client';
import { Named } from '@/parts/cells';
import { Empty } from '@/parts/Empty';
import { ProjectLink, TextLink } from '@/parts/links';
import { numbered, PagedTable, usePaging } from '@/parts/PagedTable';
import { SearchField } from '@/parts/SearchField';
import { useSearchParam } from '@/parts/useSearchParam';
import { paths } from '@/paths';
import { useWords } from '@/text/words';
import { useText } from './texts';

export function OwnedJobs() {
  const t = useText();
  const words = useWords();
  const [owner = ''] = useSearchParam('owner');
  const paging = usePaging(owner);
  const query = api.useQuery(
    'get',
    '/api/v1/jobs',
    { params: { query: { owner, ...numbered(paging) } } },
    { placeholderData: keepPreviousData },
  );
  return (
    <Stack gap="sm">
      <SearchField param="owner" name={t('ownerSearch')} />
      <PagedTable
        label={t('byOwner')}
        query={query}
        paging={paging}
        rowKey={(job) => JSON.stringify(job)}
        empty={<Empty title={t('noOwnedJob')} hint={t('ownerHint')} />}
        columns={[
          {
            title: words('job'),
            cell: ({ project, name, type, file, line }) => (
              <Named name={<TextLink to={paths.file(project, file, { line })}>{name}</TextLink>} about={type} />
            ),
          },
          { title: t('owner'), cell: (job) => <span className="prose">{job.owner}</span> },
          { title: words('project'), cell: (job) => <ProjectLink project={job.project} /> },
          { title: t('definedIn'), minor: true, cell: (job) => `${job.file}:${job.line}` },
        ]}
      />
    </Stack>
  );
}
