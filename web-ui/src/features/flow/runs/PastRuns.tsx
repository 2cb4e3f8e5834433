import { Stack } from '@mantine/core';
import { CalendarOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { Empty } from '@/parts/Empty';
import { Loaded } from '@/parts/Loaded';
import { Pager } from '@/parts/PagedTable';
import type { FlowName } from '../FlowPage';
import { useText } from '../texts';
import { type Grid, useRunGrid } from './useRunGrid';

/** What the grid and the durations share: their data, its paging, and having none. */
export function PastRuns({ children, ...name }: FlowName & { children: (grid: Grid) => ReactNode }) {
  const t = useText();
  const { query, paging } = useRunGrid(name);
  return (
    <Stack gap="xs" h="100%">
      <Loaded query={query}>
        {(grid) =>
          grid.runs.length ? (
            children(grid)
          ) : (
            <Empty icon={CalendarOff} title={t('neverRan')} hint={t('neverRanHint')} />
          )
        }
      </Loaded>
      <Pager paging={paging} next={query.data?.next} labels={[t('newer'), t('older')]} />
    </Stack>
  );
}
