import { Text } from '@mantine/core';
import type { Schemas } from '@/api/types';
import { Empty } from '@/parts/Empty';
import { LongTable } from '@/parts/LongTable';
import { Section } from '@/parts/Section';
import { Reason } from '@/status/Reason';
import { useLanguage } from '@/text/defineTexts';
import { formatDuration } from '@/time/format';
import { useText } from './texts';

function Value({ text }: { text: string | null | undefined }) {
  return text == null ? (
    <Text size="xs" c="dimmed" fs="italic">
      null
    </Text>
  ) : (
    <Text size="xs" ff="monospace" w="max-content" maw={480} className="verbatim">
      {text}
    </Text>
  );
}

export function Result({ result: { columns, rows, truncated, millis } }: { result: Schemas['QueryResult'] }) {
  const t = useText();
  const time = formatDuration(millis, useLanguage());
  return (
    <Section title={t('result')} about={t('rows', { count: rows.length, time })}>
      {truncated && <Reason tone="warning">{t('truncated')}</Reason>}
      <LongTable
        label={t('result')}
        rows={[...rows.keys()]}
        rowKey={(row) => row}
        empty={<Empty title={t('noRows')} />}
        columns={columns.map(({ name, type }, column) => ({
          title: `${name} (${type})`,
          cell: (row: number) => <Value text={rows[row]?.[column]} />,
        }))}
      />
    </Section>
  );
}
