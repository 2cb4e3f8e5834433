import { Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useWords } from '@/text/words';
import classes from './cells.module.css';
import type { Column } from './DataTable';

/** A few short names, such as a user's groups. */
export function Tags({ names }: { names: readonly string[] }) {
  if (names.length === 0) {
    return '–';
  }
  return (
    <Group gap={4}>
      {names.map((name) => (
        <span key={name} className={classes.tag} data-tone="neutral">
          {name}
        </span>
      ))}
    </Group>
  );
}

/** What a row is called, over a fainter line about it. */
export function Named({ name, about }: { name: ReactNode; about?: ReactNode }) {
  return (
    <div className="prose">
      <Text component="div" inherit fw={500} miw={90}>
        {name}
      </Text>
      {about && (
        <Text component="div" size="xs" c="dimmed" lineClamp={3}>
          {about}
        </Text>
      )}
    </div>
  );
}

/** Gives `actions(offered, buttons)`, to spread at the end of a table's columns. */
export function useActionsColumn() {
  const title = useWords()('actions');
  return <Row,>(offered: boolean, buttons: (row: Row) => ReactNode): Column<Row>[] => {
    const cell = (row: Row) => (
      <Group gap={6} justify="flex-end" wrap="nowrap">
        {buttons(row)}
      </Group>
    );
    return offered ? [{ title, right: true, cell }] : [];
  };
}
