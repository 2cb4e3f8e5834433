import { Anchor, Grid as Columns, Paper, Select, Stack, Text, Title } from '@mantine/core';
import { useMemo } from 'react';
import { useNavigate } from 'react-router';
import {
  Bar,
  BarChart,
  type BarShapeProps,
  CartesianGrid,
  Rectangle,
  ReferenceLine,
  Tooltip,
  XAxis,
  YAxis,
} from 'recharts';
import type { Run, Status } from '@/api/types';
import { DataTable } from '@/parts/DataTable';
import { Empty } from '@/parts/Empty';
import { useSearchParam } from '@/parts/useSearchParam';
import { paths } from '@/paths';
import { StatusBadge } from '@/status/StatusBadge';
import { looks } from '@/status/statuses';
import { useLanguage } from '@/text/defineTexts';
import { useWords } from '@/text/words';
import { formatDuration } from '@/time/format';
import { LogicalDate } from '@/time/Time';
import { useText } from '../texts';
import { dateLabels, median, millisTaken } from './runFacts';
import type { Grid } from './useRunGrid';

interface Sample {
  run: Run;
  status: Status;
  millis: number;
}

const mostSlowJobs = 15;

/** How long a job, or with no index the whole run, took each time that it ended; oldest first. */
function samplesOf(grid: Grid, index: number): Sample[] {
  return grid.runs.toReversed().flatMap(({ run, statuses, millis }) => {
    const [status, taken] = index < 0 ? [run.status, millisTaken(run)] : [statuses[index], millis[index]];
    return status && taken != null ? [{ run, status, millis: taken }] : [];
  });
}

const successes = (samples: Sample[]) =>
  samples.filter(({ status }) => status === 'SUCCEEDED').map(({ millis }) => millis);

/** A bar that did not succeed carries its status's sign, as colour alone would not tell. */
function StatusBar(props: BarShapeProps) {
  const { status } = props.payload as Sample;
  const { tone, icon: Icon } = looks[status];
  return (
    <g data-tone={tone} cursor="pointer">
      <Rectangle {...props} fill="var(--tone-solid)" radius={[3, 3, 0, 0]} />
      {status !== 'SUCCEEDED' && (
        <Icon x={props.x + props.width / 2 - 7} y={props.y - 16} size={14} strokeWidth={3} color="var(--tone)" />
      )}
    </g>
  );
}

function Chart({ samples, job, label }: { samples: Sample[]; job: string | undefined; label: string }) {
  const language = useLanguage();
  const navigate = useNavigate();
  const labels = dateLabels(samples.map(({ run }) => run));
  const axis = { stroke: 'var(--line)', tick: { fill: 'var(--mantine-color-dimmed)', fontSize: 12 }, tickLine: false };
  return (
    <BarChart responsive data={samples} width="100%" height={340} margin={{ top: 20, right: 8 }} title={label}>
      <CartesianGrid vertical={false} stroke="var(--line)" />
      <XAxis {...axis} minTickGap={16} tickFormatter={(index: number) => labels[index] ?? ''} />
      <YAxis {...axis} width="auto" tickFormatter={(millis: number) => formatDuration(millis, language)} />
      <Tooltip
        isAnimationActive={false}
        cursor={{ fill: 'var(--mantine-color-default-hover)' }}
        content={({ payload }) => {
          const sample = payload[0]?.payload as Sample | undefined;
          return (
            sample && (
              <Paper withBorder shadow="md" p="xs" fz="sm">
                #{sample.run.id} · <LogicalDate dates={sample.run.dates} />
                <br />
                <StatusBadge status={sample.status} /> {formatDuration(sample.millis, language)}
              </Paper>
            )
          );
        }}
      />
      <Bar
        dataKey="millis"
        maxBarSize={32}
        isAnimationActive={false}
        shape={StatusBar}
        onClick={(bar) => void navigate(paths.run((bar.payload as Sample).run.id, { job }))}
      />
      <ReferenceLine y={median(successes(samples))} stroke="var(--mantine-color-text)" strokeDasharray="5 4" />
    </BarChart>
  );
}

/** How long the flow, or one of its jobs, has taken over its runs, and which jobs take longest. */
export default function Durations({ grid }: { grid: Grid }) {
  const t = useText();
  const words = useWords();
  const language = useLanguage();
  const [job, setJob] = useSearchParam('job');
  const samples = samplesOf(
    grid,
    grid.jobs.findIndex(({ path }) => path === job),
  );
  const slowest = useMemo(() => {
    const containers = new Set(grid.jobs.map(({ container }) => container));
    return grid.jobs
      .map(({ path }, index) => ({ path, times: successes(samplesOf(grid, index)) }))
      .filter(({ path, times }) => times.length > 0 && !containers.has(path))
      .map((each) => ({ ...each, typical: median(each.times) ?? 0 }))
      .sort((a, b) => b.typical - a.typical)
      .slice(0, mostSlowJobs);
  }, [grid]);
  const inWords = (millis: number | undefined) => (
    <span className="figure">{millis === undefined ? '–' : formatDuration(millis, language)}</span>
  );

  return (
    <Columns gap="md" className="scrolls">
      <Columns.Col span={{ base: 12, md: 7.5 }}>
        <Paper withBorder p="sm">
          <Stack gap="xs">
            <Select
              size="xs"
              maw={320}
              searchable
              limit={50}
              label={t('durationOf')}
              allowDeselect={false}
              data={[{ value: '', label: t('wholeRun') }, ...grid.jobs.map(({ path }) => path)]}
              value={job ?? ''}
              onChange={setJob}
            />
            <Chart samples={samples} job={job} label={job ?? t('wholeRun')} />
            <Text size="xs" c="dimmed">
              ╌ {t('median')}: {inWords(median(successes(samples)))}
            </Text>
          </Stack>
        </Paper>
      </Columns.Col>
      <Columns.Col span={{ base: 12, md: 4.5 }}>
        <Stack gap={6}>
          <Title order={2}>{t('slowest')}</Title>
          <DataTable
            label={t('slowest')}
            rows={slowest}
            rowKey={({ path }) => path}
            empty={<Empty title={t('noDurations')} />}
            columns={[
              {
                title: words('job'),
                cell: ({ path }) => (
                  <Anchor component="button" inherit ta="left" className="prose" onClick={() => setJob(path)}>
                    {path}
                  </Anchor>
                ),
              },
              { title: t('typical'), right: true, cell: ({ typical }) => inWords(typical) },
              { title: t('last'), right: true, cell: ({ times }) => inWords(times.at(-1)) },
              { title: t('longest'), right: true, minor: true, cell: ({ times }) => inWords(Math.max(...times)) },
            ]}
          />
        </Stack>
      </Columns.Col>
    </Columns>
  );
}
