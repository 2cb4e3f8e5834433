import { Box as JobIcon, ChevronsDownUp, ChevronsUpDown, Workflow } from 'lucide-react';
import { memo } from 'react';
import type { Status } from '@/api/types';
import { looks } from '@/status/statuses';
import { Duration } from '@/time/Time';
import classes from './Graph.module.css';
import type { Box } from './layout';

interface Props {
  box: Box;
  name: string;
  detail: string;
  status: Status | undefined;
  statusName: string | undefined;
  startedAt: string | null | undefined;
  endedAt: string | null | undefined;
  selected: boolean;
  /** Only a container has one. */
  foldLabel: string | undefined;
  onSelect: (path: string) => void;
  onFold: (path: string, open: boolean) => void;
  onKeyboardFocus: (box: Box) => void;
}

/** All its props are plain values, so that of thousands only those that changed are drawn again. */
export const NodeBox = memo(function NodeBox(props: Props) {
  const { box, name, detail, status, statusName, startedAt, endedAt, selected, foldLabel } = props;
  const Icon = status ? looks[status].icon : foldLabel ? Workflow : JobIcon;
  const FoldIcon = box.open ? ChevronsDownUp : ChevronsUpDown;
  return (
    <div
      className={classes.box}
      style={{ left: box.x, top: box.y, width: box.width, height: box.height }}
      data-tone={status ? looks[status].tone : 'neutral'}
      data-status={status}
      data-open={box.open || undefined}
      data-folded={(foldLabel && !box.open) || undefined}
      data-selected={selected || undefined}
      onFocus={(event) => event.target.matches(':focus-visible') && props.onKeyboardFocus(box)}
    >
      <button
        type="button"
        className={classes.label}
        title={box.path}
        aria-label={statusName ? `${box.path}, ${statusName}` : box.path}
        aria-pressed={selected}
        onClick={() => props.onSelect(box.path)}
      >
        <Icon size={17} strokeWidth={status ? 2.75 : 1.75} aria-hidden />
        <b>{name}</b>
        <small>
          {statusName ?? detail}
          {startedAt && (
            <>
              {' · '}
              <Duration from={startedAt} to={endedAt} />
            </>
          )}
        </small>
      </button>
      {foldLabel && (
        <button
          type="button"
          className={classes.fold}
          title={foldLabel}
          aria-label={foldLabel}
          onClick={() => props.onFold(box.path, !box.open)}
        >
          <FoldIcon size={15} aria-hidden />
        </button>
      )}
    </div>
  );
});
