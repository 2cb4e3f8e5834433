import { Group, Paper, TextInput } from '@mantine/core';
import { useVirtualizer } from '@tanstack/react-virtual';
import { Search } from 'lucide-react';
import { type KeyboardEvent, memo, type MouseEvent, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { useNavigate } from 'react-router';
import type { Status } from '@/api/types';
import { hrefOf, paths } from '@/paths';
import { StatusBadge } from '@/status/StatusBadge';
import { looks, statuses, useStatusName } from '@/status/statuses';
import { useLanguage } from '@/text/defineTexts';
import { useWords } from '@/text/words';
import { formatDuration } from '@/time/format';
import { useText } from '../texts';
import { dateLabels, millisTaken } from './runFacts';
import classes from './RunGrid.module.css';
import type { Grid, GridRun } from './useRunGrid';

const rowHeight = 24;
const headHeight = 150;
const steps: Record<string, [rows: number, columns: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** Made once, so that React passes over them in thousands of cells. */
const icons = new Map(
  statuses.map((status) => {
    const Icon = looks[status].icon;
    return [status, <Icon size={12} strokeWidth={3} aria-hidden />];
  }),
);

/** The address of a cell's run, and of the job in it, with the words that describe the cell. */
function useCellProps() {
  const statusName = useStatusName();
  const language = useLanguage();
  return (run: number, job: string | undefined, status: Status, millis: number | null | undefined) => {
    const words = [`#${run}`, job, statusName(status), millis != null && formatDuration(millis, language)];
    const title = words.filter(Boolean).join(', ');
    return {
      href: hrefOf(paths.run(run, { job })),
      title,
      'aria-label': title,
      'data-tone': looks[status].tone,
      tabIndex: -1,
    };
  };
}

interface RowProps {
  runs: GridRun[];
  /** The column with the keyboard's cursor, if it is in this row. */
  cursor: number | undefined;
}

const cursorId = 'grid-cursor';

const Head = memo(function Head({ runs, cursor }: RowProps) {
  const words = useWords();
  const cellProps = useCellProps();
  const labels = dateLabels(runs.map(({ run }) => run));
  const longest = Math.max(1, ...runs.map(({ run }) => millisTaken(run) ?? 0));
  return (
    <div role="row" aria-rowindex={1} className={classes.head} style={{ height: headHeight }}>
      <div role="columnheader" className={classes.name}>
        <span>{words('logicalDate')}</span>
        <span>{words('duration')}</span>
        <span>{words('run')}</span>
      </div>
      {runs.map(({ run }, column) => (
        <a
          key={run.id}
          role="columnheader"
          id={column === cursor ? cursorId : undefined}
          {...cellProps(run.id, undefined, run.status, millisTaken(run))}
        >
          <small>{labels[column]}</small>
          <i style={{ height: 2 + (40 * (millisTaken(run) ?? 0)) / longest }} />
          <span className={classes.cell}>{icons.get(run.status)}</span>
        </a>
      ))}
    </div>
  );
});

const JobCells = memo(function JobCells({ runs, cursor, path, index }: RowProps & { path: string; index: number }) {
  const cellProps = useCellProps();
  return runs.map(({ run, statuses: ofJobs, millis }, column) => {
    const status = ofJobs[index];
    return (
      <a
        key={run.id}
        role="gridcell"
        id={column === cursor ? cursorId : undefined}
        className={classes.cell}
        {...(status && cellProps(run.id, path, status, millis[index]))}
      >
        {status && icons.get(status)}
      </a>
    );
  });
});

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
    estimateSize: () => rowHeight,
    scrollMargin: headHeight,
    scrollPaddingStart: headHeight,
    overscan: 3,
  });
  useLayoutEffect(() => {
    scroller.current?.scrollTo({ left: scroller.current.scrollWidth });
  }, []);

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
                style={{ top: start, height: rowHeight }}
              >
                <div role="rowheader" className={classes.name} title={path} style={{ textIndent: 14 * depth }}>
                  {wanted ? path : name}
                </div>
                <JobCells runs={runs} cursor={cursorIn(row)} path={path} index={index} />
              </div>
            );
          })}
        </div>
      </Paper>
    </>
  );
}
