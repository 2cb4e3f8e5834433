import { Button, Group, Stack } from '@mantine/core';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import { useState } from 'react';
import { DataTable, type TableProps } from './DataTable';
import { Loaded, type Query } from './Loaded';
import { useText } from './texts';

/** Which page of a long list is shown. Spread `query` into the call's own. Other `filters` start again at the first. */
export function usePaging(filters: unknown = null, limit = 25) {
  const list = JSON.stringify(filters);
  const [trail, setTrail] = useState({ list, cursors: [] as string[] });
  const cursors = trail.list === list ? trail.cursors : [];
  return {
    query: { limit, cursor: cursors.at(-1) },
    forward: (cursor: string) => setTrail({ list, cursors: [...cursors, cursor] }),
    back: () => setTrail({ list, cursors: cursors.slice(0, -1) }),
  };
}

export type Paging = ReturnType<typeof usePaging>;

/** `paging.query` for a call whose cursor is a number. */
export const numbered = ({ query }: Paging) => ({ ...query, cursor: query.cursor ? Number(query.cursor) : undefined });

interface Props<Row> extends TableProps<Row> {
  query: Query<{ items: Row[]; next?: string | null }>;
  paging: Paging;
}

interface PagerProps {
  paging: Paging;
  next: string | null | undefined;
  labels?: [back: string, forward: string];
}

/** Shows nothing for a list of one page. */
export function Pager({ paging, next, labels }: PagerProps) {
  const t = useText();
  const [back, forward] = labels ?? [t('previous'), t('next')];
  const look = { variant: 'default', size: 'xs' };
  return (
    (next ?? paging.query.cursor) && (
      <Group justify="flex-end" gap="xs">
        <Button {...look} leftSection={<ChevronLeft size={14} />} disabled={!paging.query.cursor} onClick={paging.back}>
          {back}
        </Button>
        <Button
          {...look}
          rightSection={<ChevronRight size={14} />}
          disabled={!next}
          onClick={() => paging.forward(next ?? '')}
        >
          {forward}
        </Button>
      </Group>
    )
  );
}

/** A table of one of the API's long lists, with its loading, empty and error states. */
export function PagedTable<Row>({ query, paging, ...table }: Props<Row>) {
  return (
    <Stack gap="xs">
      <Loaded query={query}>{(page) => <DataTable {...table} rows={page.items} />}</Loaded>
      <Pager paging={paging} next={query.data?.next} />
    </Stack>
  );
}
