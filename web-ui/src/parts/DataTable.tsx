import { Paper, Table } from '@mantine/core';
import type { Key, ReactNode } from 'react';

export interface Column<Row> {
  title: string;
  cell: (row: Row) => ReactNode;
  /** Left out on a phone. */
  minor?: boolean;
  /** For numbers and buttons. */
  right?: boolean;
}

export interface TableProps<Row> {
  /** Names the table for screen readers and tests. */
  label: string;
  columns: Column<Row>[];
  rowKey: (row: Row) => Key;
  /** Shown in place of a table without rows; mostly an `Empty`. */
  empty: ReactNode;
}

export function DataTable<Row>({ label, columns, rowKey, empty, rows }: TableProps<Row> & { rows: readonly Row[] }) {
  if (rows.length === 0) {
    return <Paper withBorder>{empty}</Paper>;
  }
  const place = ({ minor, right }: Column<Row>) =>
    ({ visibleFrom: minor ? 'sm' : undefined, ta: right ? 'right' : undefined }) as const;
  return (
    <Paper withBorder className="scrolls" tabIndex={0} role="group" aria-label={label}>
      <Table highlightOnHover aria-label={label}>
        <Table.Thead>
          <Table.Tr>
            {columns.map((column, index) => (
              <Table.Th key={index} {...place(column)}>
                {column.title}
              </Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {rows.map((row) => (
            <Table.Tr key={rowKey(row)}>
              {columns.map((column, index) => (
                <Table.Td key={index} {...place(column)}>
                  {column.cell(row)}
                </Table.Td>
              ))}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Paper>
  );
}
