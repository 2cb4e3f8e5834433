import type { TableProps } from './DataTable';
import { PagedTable, usePaging } from './PagedTable';

/** A table of rows that are all at hand, but may be too many to draw. */
export function LongTable<Row>({ rows, ...table }: TableProps<Row> & { rows: readonly Row[] }) {
  const paging = usePaging(rows.length);
  const start = Number(paging.query.cursor ?? 0);
  const end = start + paging.query.limit;
  const data = { items: rows.slice(start, end), next: end < rows.length ? String(end) : null };
  return <PagedTable {...table} paging={paging} query={{ data, error: null, refetch: () => Promise.resolve() }} />;
}
