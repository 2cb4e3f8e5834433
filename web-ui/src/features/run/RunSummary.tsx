import { Group, Progress } from '@mantine/core';
import type { Run } from '@/api/types';
import { ownLabel } from '@/launch/label';
import { Facts } from '@/parts/Facts';
import { TextLink } from '@/parts/links';
import { paths } from '@/paths';
import { Reason } from '@/status/Reason';
import { isFinal, looks } from '@/status/statuses';
import { useWords } from '@/text/words';
import { Duration, LogicalDate, Time } from '@/time/Time';
import type { RunFlow } from './selection';
import { useText } from './texts';
import { Waits } from './Waits';

function Origin({ run }: { run: Run }) {
  const { kind, schedule, backfill } = run.origin;
  const text = useText()(kind, { user: run.submittedBy });
  const page = backfill ? paths.backfill(backfill) : schedule && paths.schedule(schedule);
  return page ? <TextLink to={page}>{text}</TextLink> : text;
}

function JobProgress({ flow }: { flow: RunFlow }) {
  const t = useText();
  const tones = flow
    .jobs()
    .flatMap(({ status }) => (isFinal(status) || status === 'RUNNING' ? [looks[status].tone] : []));
  const all = flow.jobs().length;
  return (
    <Group gap="xs" wrap="nowrap">
      <Progress.Root w={90} aria-hidden>
        {(['good', 'warning', 'bad', 'neutral', 'active'] as const).map((tone) => (
          <Progress.Section
            key={tone}
            data-tone={tone}
            color="var(--tone-solid)"
            value={(100 * tones.filter((each) => each === tone).length) / all}
          />
        ))}
      </Progress.Root>
      {t('jobsDone', { done: tones.filter((tone) => tone !== 'active').length, all })}
    </Group>
  );
}

export function RunSummary({ run, flow }: { run: Run; flow: RunFlow }) {
  const t = useText();
  const words = useWords();
  return (
    <>
      <Facts
        facts={[
          [t('label'), ownLabel(run)],
          [words('logicalDate'), <LogicalDate dates={run.dates} />],
          [words('started'), <Time value={run.startedAt} />],
          [words('duration'), <Duration from={run.startedAt} to={run.endedAt} />],
          [t('jobs'), <JobProgress flow={flow} />],
          [words('version'), run.version],
          [t('startedBy'), <Origin run={run} />],
        ]}
      />
      {run.reason && <Reason tone={looks[run.status].tone}>{run.reason}</Reason>}
      {!isFinal(run.status) && <Waits run={run} flow={flow} />}
    </>
  );
}
