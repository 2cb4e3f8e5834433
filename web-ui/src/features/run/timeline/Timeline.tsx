import { Checkbox, Group, NativeSelect, Paper, Stack, TextInput } from '@mantine/core';
import { useVirtualizer } from '@tanstack/react-virtual';
import { Search, Zap } from 'lucide-react';
import { useMemo, useRef, useState } from 'react';
import type { Run, RunNode } from '@/api/types';
import { Empty } from '@/parts/Empty';
import { StatusIcon } from '@/status/StatusBadge';
import { isFinal, looks, statuses, useStatusName } from '@/status/statuses';
import { useLanguage } from '@/text/defineTexts';
import { useWords } from '@/text/words';
import { formatDuration, millisOf } from '@/time/format';
import { Duration } from '@/time/Time';
import { useNow } from '@/time/useNow';
import { type RunFlow, useSelectJob } from '../selection';
import { useText } from '../texts';
import { criticalPath } from './criticalPath';
import classes from './Timeline.module.css';

const rowHeight = 30;

interface Span {
  from: number;
  length: number;
}

/** A bar for each attempt. A job that is held up shows its reason in their place. */
function Bars({ job, span }: { job: RunNode; span: Span }) {
  const percent = (millis: number) => `${(100 * millis) / span.length}%`;
  const tries = [...job.pastAttempts, job].flatMap(({ status, startedAt, endedAt }) =>
    startedAt ? [{ status, start: millisOf(startedAt), end: millisOf(endedAt ?? span.from + span.length) }] : [],
  );
  return (
    <span className={classes.track} title={job.reason ?? undefined}>
      {tries.length === 0 && job.reason}
      {tries.map(({ status, start, end }, index) => (
        <i
          key={index}
          data-tone={looks[status].tone}
          style={{ left: percent(start - span.from), width: percent(end - start) }}
        />
      ))}
    </span>
  );
}

/** Every job of the run in the order in which they started. It is also the list in which to find jobs by status. */
export function Timeline({ run, flow, selected }: { run: Run; flow: RunFlow; selected: string | undefined }) {
  const t = useText();
  const words = useWords();
  const statusName = useStatusName();
  const language = useLanguage();
  const select = useSelectJob();
  const [filter, setFilter] = useState({ text: '', status: '', critical: false });

  const critical = useMemo(() => criticalPath(flow), [flow]);
  const jobs = useMemo(() => {
    const startOf = (job: RunNode) => millisOf(job.pastAttempts[0]?.startedAt ?? job.startedAt ?? 8e15);
    return flow.jobs().toSorted((a, b) => startOf(a) - startOf(b));
  }, [flow]);
  const rows = jobs.filter(
    ({ path, status }) =>
      path.toLowerCase().includes(filter.text.trim().toLowerCase()) &&
      (!filter.status || status === filter.status) &&
      (!filter.critical || critical.has(path)),
  );

  const now = useNow(!isFinal(run.status));
  const from = millisOf(run.startedAt ?? run.submittedAt);
  const span = { from, length: Math.max(1, millisOf(run.endedAt ?? now) - from) };

  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 10,
  });

  return (
    <Stack gap="xs" h="100%">
      <Group gap="xs">
        <TextInput
          size="xs"
          w={150}
          aria-label={t('filterJobs')}
          placeholder={t('filterJobs')}
          leftSection={<Search size={14} />}
          value={filter.text}
          onChange={(event) => setFilter({ ...filter, text: event.target.value })}
        />
        <NativeSelect
          size="xs"
          aria-label={words('status')}
          data={[
            { value: '', label: t('anyStatus') },
            ...statuses
              .filter((status) => status === filter.status || jobs.some((job) => job.status === status))
              .map((status) => ({ value: status, label: statusName(status) })),
          ]}
          value={filter.status}
          onChange={(event) => setFilter({ ...filter, status: event.target.value })}
        />
        <Checkbox
          size="xs"
          label={
            <Group gap={3} title={t('criticalHint')}>
              <Zap size={13} fill="currentColor" aria-hidden /> {t('criticalPath')}
            </Group>
          }
          checked={filter.critical}
          onChange={(event) => setFilter({ ...filter, critical: event.target.checked })}
        />
      </Group>
      <Paper ref={scroller} withBorder flex={1} className={classes.chart} role="group" aria-label={t('timeline')}>
        <div className={classes.axis} aria-hidden>
          <span>{words('job')}</span>
          <span>{words('duration')}</span>
          <span className={classes.ticks}>
            {[0, 0.5, 1].map((share) => (
              <span key={share}>{share && formatDuration(share * span.length, language)}</span>
            ))}
          </span>
        </div>
        {rows.length === 0 && <Empty title={t('noJobFits')} />}
        <div style={{ position: 'relative', height: list.getTotalSize() }}>
          {list.getVirtualItems().map(({ index, start }) => {
            const job = rows[index] as RunNode;
            return (
              <button
                key={job.path}
                type="button"
                className={classes.row}
                style={{ top: start, height: rowHeight }}
                aria-pressed={job.path === selected}
                data-critical={critical.has(job.path) || undefined}
                onClick={() => select(job.path)}
              >
                <span className={classes.name}>
                  <StatusIcon status={job.status} />
                  <span title={job.path}>{job.path}</span>
                  {critical.has(job.path) && (
                    <Zap size={12} fill="currentColor" role="img" aria-label={t('criticalPath')} />
                  )}
                </span>
                <span>
                  <Duration from={job.startedAt} to={job.endedAt} />
                </span>
                <Bars job={job} span={span} />
              </button>
            );
          })}
        </div>
      </Paper>
    </Stack>
  );
}
