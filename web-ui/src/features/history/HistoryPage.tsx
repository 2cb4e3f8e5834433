import { Button, Select } from '@mantine/core';
import { History, SearchX, SlidersHorizontal } from 'lucide-react';
import { useState } from 'react';
import { useSearchParams } from 'react-router';
import { api } from '@/api/client';
import { Empty } from '@/parts/Empty';
import { ChoiceFilter, dayInput, Filters, ProjectFilter, TextFilter, useChoices, useIsFiltered } from '@/parts/filters';
import { including } from '@/parts/including';
import { TextLink } from '@/parts/links';
import { Note } from '@/parts/Note';
import { Page } from '@/parts/Page';
import { useSearchParam } from '@/parts/useSearchParam';
import { paths } from '@/paths';
import { useStatusName } from '@/status/statuses';
import { useWords } from '@/text/words';
import { endOfDay, startOfDay } from '@/time/days';
import { useZone } from '@/time/zone';
import { type RunFilters, RunTable } from './RunTable';
import { useText } from './texts';

// prettier-ignore
const statuses = [
  'SUCCEEDED', 'FAILED', 'KILLED', 'CANCELLED', 'RUNNING', 'FAILED_FINISHING', 'QUEUED', 'PAUSED', 'KILLING',
] as const;
const origins = ['MANUAL', 'SCHEDULE', 'CATCH_UP', 'BACKFILL', 'AFTER_FLOW'] as const;
const days = ['from', 'to', 'dateFrom', 'dateTo'] as const;
const further = ['origin', 'user', ...days];
const all = ['text', 'project', 'flow', 'status', 'schedule', 'backfill', ...further];

function useRunFilters(zone: string): RunFilters {
  const [params] = useSearchParams();
  const get = (name: string) => params.get(name) || undefined;
  return {
    text: get('text'),
    project: get('project'),
    flow: get('flow'),
    submittedBy: get('user'),
    status: useChoices('status', statuses),
    origin: useChoices('origin', origins),
    schedule: Number(get('schedule')) || undefined,
    backfill: Number(get('backfill')) || undefined,
    from: startOfDay(get('from'), zone),
    to: endOfDay(get('to'), zone),
    dateFrom: startOfDay(get('dateFrom'), zone),
    dateTo: endOfDay(get('dateTo'), zone),
  };
}

/** It also offers a flow that the address names but the project no longer has, as its runs are still there. */
function FlowFilter({ project }: { project: string }) {
  const [flow, setFlow] = useSearchParam('flow');
  const { data = [] } = api.useQuery('get', '/api/v1/projects/{project}/flows', { params: { path: { project } } });
  return (
    <Select
      label={useWords()('flow')}
      placeholder={useText()('anyFlow')}
      searchable
      clearable
      limit={100}
      data={including(
        data.map(({ id }) => id),
        flow,
      )}
      value={flow ?? null}
      onChange={setFlow}
    />
  );
}

export function Component() {
  const t = useText();
  const words = useWords();
  const zone = useZone();
  const filters = useRunFilters(zone);
  const { project, schedule, backfill } = filters;
  const hasFurther = useIsFiltered(further);
  const [opened, setOpened] = useState(hasFurther);
  const empty = useIsFiltered(all) ? (
    <Empty icon={SearchX} title={t('noMatch')} />
  ) : (
    <Empty icon={History} title={t('noRuns')} hint={t('noRunsHint')} />
  );
  return (
    <Page
      title={t('history')}
      about={
        (backfill && <TextLink to={paths.backfill(backfill)}>{t('ofBackfill', { id: backfill })}</TextLink>) ??
        (schedule && <TextLink to={paths.schedule(schedule)}>{t('ofSchedule', { id: schedule })}</TextLink>)
      }
    >
      <Filters names={all}>
        <TextFilter name="text" label={t('text')} placeholder={t('textHint')} />
        <ProjectFilter />
        {project && <FlowFilter project={project} />}
        <ChoiceFilter name="status" label={words('status')} choices={statuses} nameOf={useStatusName()} />
        {opened || hasFurther ? (
          <>
            <ChoiceFilter name="origin" label={t('origin')} choices={origins} nameOf={(origin) => t(origin)} />
            <TextFilter name="user" label={words('user')} />
            {days.map((name) => (
              <TextFilter key={name} name={name} label={t(name)} {...dayInput} />
            ))}
          </>
        ) : (
          <Button variant="default" leftSection={<SlidersHorizontal size={15} />} onClick={() => setOpened(true)}>
            {t('moreFilters')}
          </Button>
        )}
      </Filters>
      <Note>{useIsFiltered(days) && t('daysIn', { zone })}</Note>
      <RunTable filters={filters} empty={empty} />
    </Page>
  );
}
