import { Group, Slider, Text } from '@mantine/core';
import { useDocumentVisibility, useLocalStorage } from '@mantine/hooks';
import { useMutation } from '@tanstack/react-query';
import { ArrowDownToLine, ArrowUpToLine, Download, WrapText } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { ApiError } from '@/api/errors';
import { notifyFailure } from '@/parts/dialogs';
import { ErrorNote } from '@/parts/ErrorNote';
import { IconButton } from '@/parts/IconButton';
import { Loading } from '@/parts/Loaded';
import { formatBytes } from '@/text/bytes';
import { useWords } from '@/text/words';
import { around, lastPart, mostBytes, type ReadLog, withEarlier, withLater, withNewest } from './excerpt';
import classes from './Log.module.css';
import { type LineLinks, LogLines } from './LogLines';
import { useText } from './texts';
import { useExcerpt } from './useExcerpt';
import { type TailAt, useTail } from './useTail';

interface Props {
  label: string;
  /** Give the viewer a new `key` when this reads another log. */
  read: ReadLog;
  tailAt?: TailAt;
  links: LineLinks;
  download?: () => Promise<void>;
  /** Text to mark wherever it appears. */
  wanted?: string;
  /** The start of the toolbar. */
  tools?: ReactNode;
  /** Between the toolbar and the lines. */
  children?: ReactNode;
}

/** Without a stream, a growing log is asked for its next range this often. */
const followEvery = 400;

/** A log of any size, which opens at its end and follows it. It fills the element around it. */
export function LogViewer({ label, read, tailAt, links, download, wanted = '', tools, children }: Props) {
  const t = useText();
  const words = useWords();
  const { shown, error, busy, jump, extend } = useExcerpt();
  const [following, setFollowing] = useState(links.at === undefined);
  const [wrap, setWrap] = useLocalStorage({
    key: 'sluice.log.wrap',
    defaultValue: true,
    getInitialValueInEffect: false,
  });
  const saving = useMutation({ mutationFn: download, onError: notifyFailure });
  const excerpt = shown?.excerpt;

  function goTo(at: number | undefined) {
    setFollowing(at === undefined);
    const held = excerpt && at !== undefined && at >= excerpt.start && at < excerpt.end;
    jump(held ? Promise.resolve(excerpt) : at === undefined ? lastPart(read) : around(read, at), at);
  }
  const open = useEffectEvent(goTo);
  useEffect(() => open(links.at), [links.at]);

  const visible = useDocumentVisibility() === 'visible';
  const refused = error instanceof ApiError && !error.passing;
  const atEnd = !!excerpt && excerpt.end >= excerpt.size;
  const growing = !!excerpt && (excerpt.state !== 'COMPLETE' || !atEnd) && !refused;
  const poll = useEffectEvent(() => extend((now) => withNewest(read, now)));
  const live = following && growing && visible;
  const heard = useTail(tailAt, excerpt?.end ?? 0, live && !error);
  const behind = live && !!heard && (heard.end > excerpt.end || (heard.complete && excerpt.state !== 'COMPLETE'));
  useEffect(() => {
    if (behind && !busy) {
      poll();
    }
  }, [behind, busy, shown]);
  const polling = live && !heard;
  useEffect(() => {
    if (polling) {
      const timer = setInterval(() => poll(), error ? 5 * followEvery : followEvery);
      return () => clearInterval(timer);
    }
  }, [polling, error]);

  return (
    <div className={classes.viewer}>
      <Group gap={4} wrap="nowrap" justify="flex-end">
        {tools}
        <IconButton label={t('toStart')} icon={ArrowUpToLine} onClick={() => goTo(0)} />
        <IconButton
          label={t('follow')}
          icon={ArrowDownToLine}
          pressed={following}
          onClick={() => (following ? setFollowing(false) : goTo(undefined))}
        />
        <IconButton label={t('wrap')} icon={WrapText} pressed={wrap} onClick={() => setWrap(!wrap)} />
        {download && (
          <IconButton
            label={words('download')}
            icon={Download}
            loading={saving.isPending}
            onClick={() => saving.mutate()}
          />
        )}
      </Group>
      {children}
      <ErrorNote error={error} retry={refused ? undefined : () => goTo(following ? undefined : excerpt?.start)} />
      {!shown && !error && <Loading />}
      {shown && (
        <>
          <LogLines
            {...{ ...shown, label, following, wrap, wanted, links }}
            onFollow={setFollowing}
            onNear={(edge) => error || extend((now) => (edge === 'start' ? withEarlier : withLater)(read, now))}
          />
          <Group gap="md" wrap="nowrap">
            <Text size="xs" c="dimmed" flex="none" maw="100%">
              {shown.excerpt.size === 0 ? t('empty') : formatBytes(shown.excerpt.size)}
              {shown.excerpt.state === 'OPEN' && ` · ${t(following ? 'live' : 'growing')}`}
              {shown.excerpt.state === 'INCOMPLETE' && ` · ${t('incomplete')}`}
            </Text>
            {shown.excerpt.size > mostBytes && <Position {...shown.excerpt} onMove={goTo} />}
          </Group>
        </>
      )}
    </div>
  );
}

/** The scroll bar covers only the excerpt. This covers the whole log. */
function Position({
  start,
  end,
  size,
  onMove,
}: Record<'start' | 'end' | 'size', number> & { onMove: (at: number) => void }) {
  const t = useText();
  const [dragged, setDragged] = useState<number>();
  const percent = Math.round((100 * start) / (size - (end - start) || 1));
  return (
    <Slider
      flex={1}
      size="sm"
      thumbLabel={t('position')}
      label={(value) => formatBytes((value / 100) * size)}
      value={dragged ?? percent}
      onChange={setDragged}
      onChangeEnd={(value) => {
        setDragged(undefined);
        onMove(Math.floor((value / 100) * (size - 1)));
      }}
    />
  );
}
