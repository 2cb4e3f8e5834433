import { Box, Code, Text } from '@mantine/core';
import { useWords } from '@/text/words';
import { DataTable } from './DataTable';
import { Empty } from './Empty';
import { useText } from './texts';

export interface Property {
  key: string;
  value: string;
  source?: string;
}

export const propertiesOf = (values: Record<string, string>, source?: string): Property[] =>
  Object.entries(values).map(([key, value]) => ({ key, value, source }));

/** Keys with their values, and with where they come from if that is known. */
export function PropertyTable({ label, rows, empty }: { label: string; rows: Property[]; empty: string }) {
  const t = useText();
  const words = useWords();
  const source = {
    title: t('source'),
    minor: true,
    cell: (row: Property) => (
      <Text size="xs" c="dimmed" miw={90} className="prose">
        {row.source}
      </Text>
    ),
  };
  return (
    <DataTable
      label={label}
      rows={rows}
      rowKey={(row) => JSON.stringify([row.source, row.key])}
      empty={<Empty title={empty} />}
      columns={[
        {
          title: words('name'),
          cell: (row) => (
            <Box miw={110} className="prose">
              {row.key}
            </Box>
          ),
        },
        {
          title: words('value'),
          cell: (row) => (
            <Code display="block" miw={130} className="verbatim">
              {row.value}
            </Code>
          ),
        },
        ...(rows.some((row) => row.source) ? [source] : []),
      ]}
    />
  );
}
