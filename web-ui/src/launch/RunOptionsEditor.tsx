import { Accordion, Grid, NativeSelect, NumberInput, Stack, TextInput } from '@mantine/core';
import type { Schemas } from '@/api/types';
import { useWords } from '@/text/words';
import { JobSwitches } from './JobSwitches';
import { ParameterFields } from './ParameterFields';
import { RecipientFields } from './RecipientFields';
import { useText } from './texts';

export type RunRequest = Schemas['RunRequest'];

const failureActions = ['FINISH_CURRENT', 'FINISH_POSSIBLE', 'CANCEL_IMMEDIATELY'] as const;
const overlaps = ['QUEUE', 'SKIP', 'ALLOW', 'PIPELINE_JOB', 'PIPELINE_CHILDREN', 'PIPELINE_FLOW'] as const;

interface Props {
  graph: Schemas['FlowGraph'];
  value: RunRequest;
  onChange: (value: RunRequest) => void;
  /** A schedule or a backfill gives each run its date. */
  withoutDate?: boolean;
  /** A backfill's runs do not wait for others, and it has a limit of its own. */
  withoutOverlap?: boolean;
}

/** All that can be asked of a run. It needs a dialog about 1,100 pixels wide. */
export function RunOptionsEditor({ graph, value, onChange, withoutDate, withoutOverlap }: Props) {
  const t = useText();
  const words = useWords();
  const set = (change: Partial<RunRequest>) => onChange({ ...value, ...change });

  const choice = (field: 'failureAction' | 'overlap', options: typeof failureActions | typeof overlaps) => (
    <NativeSelect
      label={t(field)}
      data={[{ value: '', label: t('asInFile') }, ...options.map((option) => ({ value: option, label: t(option) }))]}
      value={value[field] ?? ''}
      onChange={(event) => set({ [field]: event.target.value || null })}
    />
  );

  return (
    <Grid gap="lg">
      <Grid.Col span={{ base: 12, md: 7.5 }}>
        <JobSwitches nodes={graph.nodes} disabled={value.disabled} onChange={(disabled) => set({ disabled })} />
      </Grid.Col>
      <Grid.Col span={{ base: 12, md: 4.5 }} mah={{ md: 'max(370px, 90vh - 190px)' }} className="scrolls">
        <Stack gap="xs" p={2}>
          {!withoutDate && (
            <TextInput
              label={words('logicalDate')}
              placeholder={t('dateHint')}
              value={value.date ?? ''}
              onChange={(event) => set({ date: event.target.value || null })}
            />
          )}
          <TextInput
            label={t('label')}
            placeholder={t('labelHint')}
            value={value.label ?? ''}
            onChange={(event) => set({ label: event.target.value || null })}
          />
          <Accordion
            multiple
            defaultValue={['parameters']}
            styles={{ control: { padding: 0 }, content: { paddingInline: 0 } }}
          >
            <Accordion.Item value="parameters">
              <Accordion.Control>{t('parameters')}</Accordion.Control>
              <Accordion.Panel>
                <ParameterFields
                  declared={graph.flow.params}
                  values={value.parameters ?? {}}
                  onChange={(parameters) => set({ parameters })}
                />
              </Accordion.Panel>
            </Accordion.Item>
            <Accordion.Item value="behaviour">
              <Accordion.Control>{t('behaviour')}</Accordion.Control>
              <Accordion.Panel>
                <Stack gap="xs">
                  {choice('failureAction', failureActions)}
                  {!withoutOverlap && choice('overlap', overlaps)}
                  {!withoutOverlap && (
                    <NumberInput
                      label={t('maxActiveRuns')}
                      placeholder={t('asInFile')}
                      min={1}
                      allowDecimal={false}
                      hideControls
                      value={value.maxActiveRuns ?? ''}
                      onChange={(count) => set({ maxActiveRuns: Number(count) || null })}
                    />
                  )}
                </Stack>
              </Accordion.Panel>
            </Accordion.Item>
            <Accordion.Item value="notifications">
              <Accordion.Control>{t('notifications')}</Accordion.Control>
              <Accordion.Panel>
                <RecipientFields value={value.notifications} onChange={(notifications) => set({ notifications })} />
              </Accordion.Panel>
            </Accordion.Item>
          </Accordion>
        </Stack>
      </Grid.Col>
    </Grid>
  );
}
