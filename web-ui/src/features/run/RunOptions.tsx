import { Stack } from '@mantine/core';
import type { Run } from '@/api/types';
import { useOptionName } from '@/launch/texts';
import { Facts } from '@/parts/Facts';
import { propertiesOf, PropertyTable } from '@/parts/PropertyTable';
import { useWords } from '@/text/words';
import { Time } from '@/time/Time';
import { useText } from './texts';

/** What the run was asked to do. */
export function RunOptions({ run }: { run: Run }) {
  const t = useText();
  const words = useWords();
  const option = useOptionName();
  const { options, dates } = run;
  const { alerts, failureEmails, successEmails } = options.notifications;
  const recipients = new Set([...Object.values(alerts ?? {}), failureEmails ?? [], successEmails ?? []].flat());
  const interval = (
    <>
      <Time value={dates.intervalStart} /> – <Time value={dates.intervalEnd} />
    </>
  );
  return (
    <Stack mah="100%">
      <Facts
        facts={[
          [t('due'), <Time value={dates.due} />],
          [t('submitted'), <Time value={run.submittedAt} />],
          [words('ended'), <Time value={run.endedAt} />],
          [t('interval'), dates.intervalStart !== dates.intervalEnd && interval],
          [t('zone'), dates.zone],
          [option('failureAction'), option(options.failureAction)],
          [option('overlap'), option(options.overlap)],
          [option('maxActiveRuns'), options.maxActiveRuns],
          [t('switchedOff'), options.disabled.join(', ')],
          [t('recipients'), [...recipients].join(', ')],
        ]}
      />
      <PropertyTable
        label={t('parameters')}
        empty={t('noParameters')}
        rows={[
          ...propertiesOf(options.parameters),
          ...Object.entries(options.nodeProperties).flatMap(([path, values]) => propertiesOf(values, path)),
        ]}
      />
    </Stack>
  );
}
