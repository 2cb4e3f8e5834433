import { useVirtualizer } from '@tanstack/react-virtual';
import { useCallback, useEffect, useEffectEvent, useLayoutEffect, useMemo, useRef } from 'react';
import type { Excerpt } from './excerpt';
import { lineAt, linesOf } from './lines';
import classes from './Log.module.css';
import { LineLink, LogText } from './LogLine';
import { useText } from './texts';

export interface LineLinks {
  /** The byte whose line is marked. */
  at: number | undefined;
  hrefOf: (offset: number) => string;
  go: (offset: number) => void;
}

interface Props {
  label: string;
  excerpt: Excerpt;
  landing: { at: number | undefined };
  following: boolean;
  wrap: boolean;
  wanted: string;
  links: LineLinks;
  onFollow: (following: boolean) => void;
  /** The reader has come close to an edge of the excerpt. */
  onNear: (edge: 'start' | 'end') => void;
}

const lineHeight = 19;
const nearLines = 60;

/** Draws only the lines in sight, and keeps them in place while others are added and dropped around them. */
export function LogLines({ label, excerpt, landing, following, wrap, wanted, links, onFollow, onNear }: Props) {
  const t = useText();
  const lines = useMemo(() => linesOf(excerpt.ranges), [excerpt.ranges]);
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: lines.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => lines[index]?.offset ?? -1, [lines]),
    estimateSize: () => lineHeight,
    anchorTo: 'end',
    overscan: 15,
    paddingStart: 6,
    paddingEnd: 6,
    useFlushSync: false,
  });
  const rows = list.getVirtualItems();

  const land = useEffectEvent(() => {
    if (landing.at !== undefined) {
      list.scrollToIndex(lineAt(lines, landing.at), { align: 'center' });
    }
  });
  useLayoutEffect(() => land(), [landing]);

  const height = list.getTotalSize();
  const room = list.scrollRect?.height;
  useLayoutEffect(() => {
    if (following) {
      list.scrollToEnd();
    }
  }, [list, following, lines, height, room]);

  const nearStart = (rows[0]?.index ?? Infinity) < nearLines && excerpt.start > 0;
  const nearEnd = (rows.at(-1)?.index ?? -Infinity) > lines.length - nearLines && excerpt.end < excerpt.size;
  const report = useEffectEvent(onNear);
  useEffect(() => {
    // Where both edges are near, a few huge lines fill the excerpt, and reading on would only push the others out.
    if (!following && nearStart !== nearEnd) {
      report(nearStart ? 'start' : 'end');
    }
  }, [following, nearStart, nearEnd, excerpt]);

  const scrolled = useRef({ top: 0, height: 0 });
  function onScroll() {
    const { scrollTop, scrollHeight, clientHeight } = scroller.current as HTMLDivElement;
    const atBottom = scrollHeight - scrollTop - clientHeight < lineHeight;
    const moved = scrollTop - scrolled.current.top;
    // Lines that are dropped or measured move the position too, but they also change the height.
    if (!atBottom && moved < Math.min(0, scrollHeight - scrolled.current.height)) {
      onFollow(false);
    } else if (atBottom && moved > 0 && excerpt.end >= excerpt.size && links.at === undefined) {
      onFollow(true);
    }
    scrolled.current = { top: scrollTop, height: scrollHeight };
  }

  const { at } = links;
  const marked = at !== undefined && at >= excerpt.start && at < excerpt.end ? lineAt(lines, at) : undefined;
  return (
    <div
      ref={scroller}
      className={classes.lines}
      data-wrap={wrap || undefined}
      role="log"
      aria-live="off"
      aria-label={label}
      tabIndex={0}
      onScroll={onScroll}
    >
      <div style={{ height }}>
        {rows.map(({ key, index, start }) => {
          const { offset, text } = lines[index] ?? { offset: 0, text: '' };
          return (
            <div
              key={key}
              ref={list.measureElement}
              data-index={index}
              className={classes.line}
              aria-current={index === marked || undefined}
              style={{ top: start }}
            >
              <LineLink href={links.hrefOf(offset)} label={t('linkToLine')} onClick={() => links.go(offset)} />
              <LogText text={text} wanted={wanted} />
            </div>
          );
        })}
      </div>
    </div>
  );
}
