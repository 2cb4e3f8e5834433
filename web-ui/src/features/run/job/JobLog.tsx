import { ScrollText } from 'lucide-react';
import { useSearchParams } from 'react-router';
import { bodyOf, http } from '@/api/client';
import { saveAs } from '@/api/download';
import type { Run, RunNode } from '@/api/types';
import { offsetIn } from '@/log/excerpt';
import { LogViewer } from '@/log/LogViewer';
import { Matches } from '@/log/Matches';
import { SearchBox } from '@/log/SearchBox';
import { Empty } from '@/parts/Empty';
import { useChangeSearch, useSearchParam } from '@/parts/useSearchParam';
import { hrefOf, paths } from '@/paths';
import { isFinal } from '@/status/statuses';
import { useText } from '../texts';
import type { Attempt } from './Attempts';

function AttemptLog({ id, job, attempt }: { id: number; job: string; attempt: number }) {
  const t = useText();
  const [at] = useSearchParam('at');
  const [find = '', setFind] = useSearchParam('find');
  // What all the run's logs were searched for.
  const [text] = useSearchParam('text');
  const [params] = useSearchParams();
  const change = useChangeSearch();
  const path = { id };
  return (
    <LogViewer
      label={t('logOf', { job })}
      read={(offset, length) =>
        bodyOf(http.GET('/api/v1/runs/{id}/log', { params: { path, query: { job, attempt, offset, length } } }))
      }
      tailAt={(offset) =>
        `/api/v1/runs/${id}/log/tail?${new URLSearchParams({ job, attempt: `${attempt}`, offset: `${offset}` })}`
      }
      download={() =>
        saveAs(
          `run-${id}-${job}-${attempt + 1}.log`,
          http.GET('/api/v1/runs/{id}/log/download', { params: { path, query: { job, attempt } }, parseAs: 'blob' }),
        )
      }
      links={{
        at: offsetIn(at),
        hrefOf: (offset) => hrefOf(paths.run(id, { job, attempt, at: offset })),
        go: (offset) => change({ attempt, at: offset }),
      }}
      wanted={find || text}
      tools={<SearchBox label={t('searchLog')} wanted={find} onSearch={setFind} />}
    >
      {find && (
        <Matches
          key={find}
          scope={{ run: id, job, attempt }}
          text={find}
          linkTo={({ offset }) =>
            `?${new URLSearchParams({ ...Object.fromEntries(params), attempt: `${attempt}`, at: `${offset}` })}`
          }
        />
      )}
    </LogViewer>
  );
}

export function JobLog({ run, node, attempt }: { run: Run; node: RunNode; attempt: Attempt | undefined }) {
  const t = useText();
  if (attempt?.task == null) {
    const mayStart = !isFinal(node.status) && node.type !== 'wait' && node.type !== 'noop';
    return <Empty icon={ScrollText} title={t('noLog')} hint={t(mayStart ? 'noLogYet' : 'neverRan')} />;
  }
  return <AttemptLog key={attempt.task} id={run.id} job={node.path} attempt={attempt.number} />;
}
