import { Text } from '@mantine/core';
import { UserCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Schedule, Schemas } from '@/api/types';
import { ownLabel } from '@/launch/label';
import { TextLink } from '@/parts/links';
import { Note } from '@/parts/Note';
import { paths } from '@/paths';
import { StatusIcon, ToneIcon } from '@/status/StatusBadge';
import { Duration, LogicalDate, RelativeTime } from '@/time/Time';
import { Decision } from '../run/actions/Decision';
import { ScheduleMenu } from '../schedules/actions';
import { ScheduleIcon } from '../schedules/ScheduleBadge';
import { NextDue } from '../schedules/ScheduleTable';
import classes from './Overview.module.css';
import { useText } from './texts';

type Item = Schemas['OverviewItem'];

interface Props {
  icon?: ReactNode;
  of: { project: string; flow: string };
  to: string;
  job?: string | null;
  reason?: string | null;
  facts: ReactNode;
  end?: ReactNode;
}

function Row({ icon, of, to, job, reason, facts, end }: Props) {
  return (
    <li className={classes.row}>
      {icon}
      <div className={classes.body}>
        <div>
          <TextLink to={to}>
            {of.project} / <b>{of.flow}</b>
          </TextLink>
        </div>
        {(job ?? reason) && (
          <Text inherit lineClamp={4}>
            {job && <b>{job}: </b>}
            {reason}
          </Text>
        )}
        <Note>{facts}</Note>
      </div>
      {end && <div className={classes.end}>{end}</div>}
    </li>
  );
}

function RunFacts({ run }: Item) {
  const label = ownLabel(run);
  return (
    <>
      #{run.id} · {label ?? <LogicalDate dates={run.dates} />}
    </>
  );
}

/** Its link opens the run at the job that failed or waits. */
export function TroubledRun(item: Item) {
  const t = useText();
  const { run, job, reason } = item;
  return (
    <Row
      icon={<StatusIcon status={run.status} />}
      of={run}
      to={paths.run(run.id, { job: job ?? undefined })}
      job={job}
      reason={reason}
      facts={
        <>
          <RunFacts run={run} /> · {t(run.endedAt ? 'failed' : run.startedAt ? 'started' : 'submitted')}{' '}
          <RelativeTime value={run.endedAt ?? run.startedAt ?? run.submittedAt} />
        </>
      }
    />
  );
}

export function RunningRun({ run }: Item) {
  return (
    <Row
      icon={<StatusIcon status={run.status} />}
      of={run}
      to={paths.run(run.id)}
      facts={<RunFacts run={run} />}
      end={<Duration from={run.startedAt} to={run.endedAt} />}
    />
  );
}

export function Approval({ approval }: { approval: Schemas['ApprovalView'] }) {
  const t = useText();
  const { run, job, question, since, timeoutAt, approvers } = approval;
  return (
    <Row
      icon={<ToneIcon tone="waiting" icon={UserCheck} name={t('approval')} />}
      of={approval}
      to={paths.run(run, { job })}
      job={job}
      reason={question}
      facts={
        <>
          #{run} · {t('asked')} <RelativeTime value={since} />
          {timeoutAt && (
            <>
              {' '}
              · {t('timesOut')} <RelativeTime value={timeoutAt} />
            </>
          )}
          {approvers.length > 0 && ` · ${t('approvers', { names: approvers.join(', ') })}`}
        </>
      }
      end={<Decision approval={approval} />}
    />
  );
}

export function TroubledSchedule({ schedule }: { schedule: Schedule }) {
  return (
    <Row
      icon={<ScheduleIcon status={schedule.status} />}
      of={schedule}
      to={paths.schedule(schedule.id)}
      reason={schedule.reason}
      facts={useText()('scheduleName', { name: schedule.name })}
      end={<ScheduleMenu schedule={schedule} />}
    />
  );
}

export function DueSchedule({ schedule }: { schedule: Schedule }) {
  return (
    <Row
      of={schedule}
      to={paths.schedule(schedule.id)}
      facts={useText()('scheduleName', { name: schedule.name })}
      end={<NextDue schedule={schedule} />}
    />
  );
}
