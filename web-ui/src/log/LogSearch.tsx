import { Group, Paper, Stack } from '@mantine/core';
import { TextSearch } from 'lucide-react';
import { Empty } from '@/parts/Empty';
import { useSearchParam } from '@/parts/useSearchParam';
import { paths } from '@/paths';
import { type Match, Matches, type Scope } from './Matches';
import { SearchBox } from './SearchBox';
import { useText } from './texts';

/** Searches all the logs of a project, a flow or a run. A line that is found opens in its log. */
export function LogSearch(scope: Scope) {
  const t = useText();
  const [text = '', setText] = useSearchParam('text');
  const inRun = 'run' in scope;

  function headingOf({ run, flow, job, attempt }: Match) {
    return [!inRun && `${flow} #${run}`, job, attempt > 0 && t('attempt', { number: attempt + 1 })]
      .filter(Boolean)
      .join(' · ');
  }
  const linkTo = ({ run, job, attempt, offset }: Match) =>
    paths.run(run, { job, attempt, at: offset, text, tab: inRun ? 'search' : undefined });

  return (
    <Stack gap={6} h="100%">
      <Group maw={560}>
        <SearchBox label={t('searchLogs')} wanted={text} onSearch={setText} />
      </Group>
      {text ? (
        <Matches key={text} {...{ scope, text, linkTo, headingOf }} />
      ) : (
        <Paper withBorder>
          <Empty icon={TextSearch} title={t('searchLogs')} hint={t('searchHint')} />
        </Paper>
      )}
    </Stack>
  );
}
