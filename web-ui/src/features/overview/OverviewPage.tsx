import { Box, Button, Grid, Paper, Stack, Text } from '@mantine/core';
import { keepPreviousData } from '@tanstack/react-query';
import { AlarmClock, CircleCheck, FolderTree, Hourglass, Play, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import { api } from '@/api/client';
import type { Schemas } from '@/api/types';
import { useLive } from '@/live/useLive';
import { Empty } from '@/parts/Empty';
import { ErrorNote } from '@/parts/ErrorNote';
import { ProjectFilter } from '@/parts/filters';
import { TextLink } from '@/parts/links';
import { Loaded } from '@/parts/Loaded';
import { Page } from '@/parts/Page';
import { Section } from '@/parts/Section';
import { useSearchParam } from '@/parts/useSearchParam';
import { paths } from '@/paths';
import { useProjectsWith } from '@/session/access';
import classes from './Overview.module.css';
import { Approval, DueSchedule, RunningRun, TroubledRun, TroubledSchedule } from './rows';
import { useText } from './texts';

type Overview = Schemas['Overview'];

const counted = [
  ['failing', 'bad', X],
  ['late', 'warning', AlarmClock],
  ['waiting', 'waiting', Hourglass],
  ['running', 'active', Play],
] as const;

const [firstLimit, highestLimit] = [20, 1000];
const mostBeside = 6;

function Counts({ overview }: { overview: Overview }) {
  const t = useText();
  return (
    <nav aria-label={t('counts')} className={classes.counts}>
      {counted.map(([part, tone, Icon]) => {
        const { total } = overview[part];
        return (
          <a key={part} className={classes.count} {...(total > 0 && { href: `#${part}`, 'data-tone': tone })}>
            <b>
              <Icon size={18} strokeWidth={2.5} aria-hidden /> {total}
            </b>{' '}
            {t(part)}
          </a>
        );
      })}
    </nav>
  );
}

interface PartProps {
  id: keyof Overview;
  about?: string;
  /** The page that lists them all. */
  all?: string;
  /** Without this, a part that has no rows is left out. */
  none?: string;
  rows: ReactNode[];
  more?: ReactNode;
}

function Part({ id, about, all, none, rows, more }: PartProps) {
  const t = useText();
  const link = all && rows.length > 0 && (
    <Box fz="sm">
      <TextLink to={all}>{t('seeAll')}</TextLink>
    </Box>
  );
  return (
    (rows.length > 0 || none) && (
      <div id={id} className={classes.part}>
        <Section title={t(id)} about={about} actions={link}>
          <Paper withBorder>
            {rows.length > 0 ? (
              <ul className={classes.rows}>{rows}</ul>
            ) : (
              <Text size="sm" c="dimmed" p="sm">
                {none}
              </Text>
            )}
          </Paper>
          {more}
        </Section>
      </div>
    )
  );
}

function AllWell({ butSchedules }: { butSchedules: boolean }) {
  const t = useText();
  return (
    <Paper withBorder>
      {useProjectsWith('READ').data?.length === 0 ? (
        <Empty icon={FolderTree} title={t('noProjects')} hint={t('noProjectsHint')}>
          <Button component={Link} to={paths.projects} variant="default">
            {t('toProjects')}
          </Button>
        </Empty>
      ) : (
        <Empty icon={CircleCheck} title={t(butSchedules ? 'runsWell' : 'allWell')} hint={t('allWellHint')} />
      )}
    </Paper>
  );
}

interface TroubleProps {
  overview: Overview;
  approvals: Schemas['ApprovalView'][];
  showMore: (() => void) | undefined;
}

function Trouble({ overview: { failing, late, waiting, troubled }, approvals, showMore }: TroubleProps) {
  const t = useText();
  if (failing.total + late.total + waiting.total + approvals.length === 0) {
    return <AllWell butSchedules={troubled.length > 0} />;
  }
  const runs = (items: Schemas['OverviewItem'][]) => items.map((item) => <TroubledRun key={item.run.id} {...item} />);
  const more = ({ total, items }: Schemas['OverviewSection']) =>
    total > items.length && (
      <Button variant="subtle" size="xs" disabled={!showMore} onClick={showMore}>
        {t('more', { count: total - items.length })}
      </Button>
    );
  const others = waiting.items.filter(({ run, job }) => !approvals.some((it) => it.run === run.id && it.job === job));
  return (
    <Stack>
      <Part id="failing" about={t('failingAbout')} rows={runs(failing.items)} more={more(failing)} />
      <Part id="late" about={t('lateAbout')} rows={runs(late.items)} more={more(late)} />
      <Part
        id="waiting"
        rows={[...approvals.map((it) => <Approval key={`${it.run}:${it.job}`} approval={it} />), ...runs(others)]}
        more={more(waiting)}
      />
    </Stack>
  );
}

function Underway({
  overview: { running, dueNext, troubled },
  project,
}: {
  overview: Overview;
  project: string | undefined;
}) {
  const t = useText();
  const filter = project ? `?${new URLSearchParams({ project }).toString()}` : '';
  return (
    <Stack>
      <Part
        id="troubled"
        about={t('troubledAbout')}
        all={paths.scheduling + filter}
        rows={troubled.map((schedule) => (
          <TroubledSchedule key={schedule.id} schedule={schedule} />
        ))}
      />
      <Part
        id="dueNext"
        all={paths.scheduling + filter}
        none={t('nothingDue')}
        rows={dueNext.slice(0, mostBeside).map((schedule) => (
          <DueSchedule key={schedule.id} schedule={schedule} />
        ))}
      />
      <Part
        id="running"
        all={paths.executing + filter}
        none={t('nothingRuns')}
        rows={running.items.slice(0, mostBeside).map(({ run }) => (
          <RunningRun key={run.id} run={run} />
        ))}
      />
    </Stack>
  );
}

function Live({ project }: { project: string | undefined }) {
  const [limit, setLimit] = useState(firstLimit);
  const call = [{ params: { query: { project, limit } } }, { placeholderData: keepPreviousData }] as const;
  const query = api.useQuery('get', '/api/v1/overview', ...call);
  const approvals = api.useQuery('get', '/api/v1/approvals', ...call);
  useLive(query, { project });
  useLive(approvals, { project });
  const showMore = limit < highestLimit ? () => setLimit(Math.min(highestLimit, limit * 5)) : undefined;
  return (
    <Loaded query={query}>
      {(overview) => (
        <>
          <Counts overview={overview} />
          {!query.error && <ErrorNote error={approvals.error} />}
          <Grid gap="lg">
            <Grid.Col span={{ base: 12, md: 7.5 }}>
              <Trouble overview={overview} approvals={approvals.data?.items ?? []} showMore={showMore} />
            </Grid.Col>
            <Grid.Col span={{ base: 12, md: 4.5 }}>
              <Underway overview={overview} project={project} />
            </Grid.Col>
          </Grid>
        </>
      )}
    </Loaded>
  );
}

export function Component() {
  const [project] = useSearchParam('project');
  return (
    <Page title={useText()('overview')} actions={<ProjectFilter unlabelled />}>
      <Live key={project} project={project} />
    </Page>
  );
}
