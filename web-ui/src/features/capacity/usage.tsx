import { Anchor, Progress, Stack, Text } from '@mantine/core';
import { useState } from 'react';
import type { Schemas } from '@/api/types';
import { TextLink } from '@/parts/links';
import { paths } from '@/paths';
import { useText } from './texts';

const atFirst = 3;

export function Load({ used, slots }: { used: number; slots: number }) {
  const label = useText()('load', { used, slots });
  return (
    <Stack gap={4} miw={90}>
      <span className="figure">{label}</span>
      <Progress
        value={slots ? Math.min(100, (100 * used) / slots) : 100}
        color={used >= slots ? 'orange.7' : 'sluice.6'}
        aria-label={label}
      />
    </Stack>
  );
}

/** The first few jobs, each a link to its run. The server names only some, and only those that the user may read. */
export function Jobs({ list: { count, jobs } }: { list: Schemas['JobList'] }) {
  const t = useText();
  const [all, setAll] = useState(false);
  if (count === 0) {
    return '–';
  }
  return (
    <Stack gap={2} align="flex-start" miw={110} className="prose">
      {jobs.slice(0, all ? undefined : atFirst).map(({ run, project, flow, job }) => (
        <div key={`${run} ${job}`}>
          <TextLink to={paths.run(run, { job })}>{job}</TextLink>{' '}
          <Text span size="xs" c="dimmed">
            {project} / {flow} #{run}
          </Text>
        </div>
      ))}
      {jobs.length > atFirst && (
        <Anchor component="button" size="xs" aria-expanded={all} onClick={() => setAll(!all)}>
          {all ? t('fewer') : t('more', { count: jobs.length - atFirst })}
        </Anchor>
      )}
      {count > jobs.length && (
        <Text size="xs" c="dimmed">
          {t('unlisted', { count: count - jobs.length })}
        </Text>
      )}
    </Stack>
  );
}
