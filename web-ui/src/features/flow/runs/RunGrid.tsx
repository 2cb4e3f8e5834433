import { Group, Paper, TextInput } from '@mantine/core';
import { useVirtualizer } from '@tanstack/react-virtual';
import { Search } from 'lucide-react';
import { type KeyboardEvent, type MouseEvent, useMemo, useRef, useState } from 'react';
import { useNavigate } from 'react-router';
import { hrefOf } from '@/paths';
import { StatusBadge } from '@/status/StatusBadge';
import { statuses } from '@/status/statuses';
import { useText } from '../texts';
import { cellSize, cursorId, Head, headHeight, JobCells } from './gridRows';
import classes from './RunGrid.module.css';
import type { Grid } from './useRunGrid';

const steps: Record<string, [rows: number, columns: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** A column for each run, the oldest first, and a row for each job. The arrow keys move through it, and Enter opens a cell. */
export function RunGrid({ grid }: { grid: Grid }) {
  const t = useText();
  const navigate = useNavigate();
  const [wanted, setWanted] = useState('');
  const runs = useMemo(() => grid.runs.toReversed(), [grid.runs]);
  const rows = grid.jobs
    .map((job, index) => ({ ...job, index }))
    .filter(({ path }) => path.toLowerCase().includes(wanted.trim().toLowerCase()));

  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => cellSize,
    scrollMargin: headHeight,
    scrollPaddingStart: headHeight,
    overscan: 3,
  });
  const columns = useVirtualizer({
    horizontal: true,
    count: runs.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => cellSize,
    // The names cover as much as they push the columns along, so they can be left out of the sums.
    initialOffset: runs.length * cellSize,
    overscan: 2,
  }).getVirtualItems();
  const inSight = { from: columns[0]?.index ?? 0, to: (columns.at(-1)?.index ?? -1) + 1 };

  // Row -1 is that of the runs themselves.
  const [cursor, setCursor] = useState({ row: -1, column: runs.length - 1 });
  const cursorIn = (row: number) => (row === cursor.row ? cursor.column : undefined);
  const open = (cell: Element | null) => {
    const href = cell?.getAttribute('href');
    if (href) {
      void navigate(href.replace(hrefOf('/'), '/'));
    }
  };

  function onKeyDown(event: KeyboardEvent) {
    const step = steps[event.key];
    if (step) {
      event.preventDefault();
      const row = Math.max(-1, Math.min(rows.length - 1, cursor.row + step[0]));
      setCursor({ row, column: Math.max(0, Math.min(runs.length - 1, cursor.column + step[1])) });
      list.scrollToIndex(Math.max(0, row));
      requestAnimationFrame(() =>
        document.getElementById(cursorId)?.scrollIntoView({ block: 'nearest', inline: 'nearest' }),
      );
    } else if (event.key === 'Enter') {
      open(document.getElementById(cursorId));
    }
  }

  function onClick(event: MouseEvent) {
    if (!event.ctrlKey && !event.metaKey && !event.shiftKey) {
      event.preventDefault();
      open((event.target as Element).closest('a'));
    }
  }

  const present = new Set(runs.flatMap((each) => [each.run.status, ...each.statuses]));
  return (
    <>
      <Group gap={6}>
        <TextInput
          size="xs"
          mr="auto"
          aria-label={t('filterJobs')}
          placeholder={t('filterJobs')}
          leftSection={<Search size={14} />}
          value={wanted}
          onChange={(event) => setWanted(event.target.value)}
        />
        {statuses.map((status) => present.has(status) && <StatusBadge key={status} status={status} />)}
      </Group>
      <Paper
        ref={scroller}
        withBorder
        className={classes.grid}
        role="grid"
        aria-label={t('grid')}
        aria-rowcount={rows.length + 1}
        aria-colcount={runs.length + 1}
        aria-activedescendant={cursorId}
        tabIndex={0}
        onKeyDown={onKeyDown}
        onClick={onClick}
      >
        <div role="rowgroup" className={classes.sheet} style={{ height: headHeight + list.getTotalSize() + 6 }}>
          <Head runs={runs} cursor={cursorIn(-1)} />
          {list.getVirtualItems().map(({ index: row, start }) => {
            const { path, name, index } = rows[row] as (typeof rows)[number];
            const depth = wanted ? 0 : path.split(':').length - 1;
            return (
              <div
                key={path}
                role="row"
                aria-rowindex={row + 2}
                className={classes.row}
                style={{ top: start, height: cellSize }}
              >
                <div role="rowheader" className={classes.name} title={path} style={{ textIndent: 14 * depth }}>
                  {wanted ? path : name}
                </div>
                <JobCells runs={runs} cursor={cursorIn(row)} path={path} index={index} {...inSight} />
              </div>
            );
          })}
        </div>
      </Paper>
    </>
  );
}
