import { memo } from 'react';
import type { Status } from '@/api/types';
import { hrefOf, paths } from '@/paths';
import { looks, statuses, useStatusName } from '@/status/statuses';
import { useLanguage } from '@/text/defineTexts';
import { useWords } from '@/text/words';
import { formatDuration } from '@/time/format';
import { dateLabels, millisTaken } from './runFacts';
import classes from './RunGrid.module.css';
import type { GridRun } from './useRunGrid';

/** With the gap around it. */
export const cellSize = 24;
export const headHeight = 150;
export const cursorId = 'grid-cursor';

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

export const Head = memo(function Head({ runs, cursor }: RowProps) {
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

interface JobCellsProps extends RowProps {
  path: string;
  /** Among the grid's jobs. */
  index: number;
  /** The columns in sight; `to` is not among them. */
  from: number;
  to: number;
}

export const JobCells = memo(function JobCells({ runs, cursor, path, index, from, to }: JobCellsProps) {
  const cellProps = useCellProps();
  return runs.slice(from, to).map(({ run, statuses: ofJobs, millis }, place) => {
    const status = ofJobs[index];
    return (
      <a
        key={run.id}
        role="gridcell"
        aria-colindex={from + place + 2}
        id={from + place === cursor ? cursorId : undefined}
        className={classes.cell}
        style={place === 0 ? { marginLeft: from * cellSize } : undefined}
        {...(status && cellProps(run.id, path, status, millis[index]))}
      >
        {status && icons.get(status)}
      </a>
    );
  });
});
