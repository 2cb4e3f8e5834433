import { Checkbox, NumberInput, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { Layers } from 'lucide-react';
import { api, http } from '@/api/client';
import type { Schemas } from '@/api/types';
import { useLive } from '@/live/useLive';
import { DeleteButton, EditButton, NewButton } from '@/parts/buttons';
import { Named, useActionsColumn } from '@/parts/cells';
import { ActionForm } from '@/parts/dialogs';
import { Empty } from '@/parts/Empty';
import { hasName, useNameField } from '@/parts/fields';
import { Loaded } from '@/parts/Loaded';
import { LongTable } from '@/parts/LongTable';
import { Section } from '@/parts/Section';
import { useCan } from '@/session/access';
import { useWords } from '@/text/words';
import { useText } from './texts';
import { Jobs, Load } from './usage';

type Pool = Schemas['PoolView'];

function PoolForm({ existing, all, close }: { existing?: Pool; all: Pool[]; close: () => void }) {
  const t = useText();
  const words = useWords();
  const { name, field, blocked } = useNameField(existing?.name, hasName(all), t('nameHint'));
  const { slots = 1, perExecutor = false, description = '' } = existing ?? {};
  const form = useForm({ initialValues: { slots, perExecutor, description } });
  const run = () => http.PUT('/api/v1/pools/{name}', { params: { path: { name } }, body: form.values });
  return (
    <ActionForm action={words('save')} disabled={blocked} run={run} close={close}>
      {field}
      <NumberInput
        label={t('slots')}
        description={t('slotsHint')}
        required
        data-autofocus
        hideControls
        allowDecimal={false}
        allowNegative={false}
        {...form.getInputProps('slots')}
      />
      <Checkbox label={t('perExecutor')} {...form.getInputProps('perExecutor', { type: 'checkbox' })} />
      <TextInput label={words('description')} {...form.getInputProps('description')} />
    </ActionForm>
  );
}

export function Pools() {
  const t = useText();
  const words = useWords();
  const actions = useActionsColumn();
  const isAdmin = useCan()('ADMIN');
  const query = api.useQuery('get', '/api/v1/pools');
  useLive(query);
  const form = (existing?: Pool) => (close: () => void) => (
    <PoolForm existing={existing} all={query.data ?? []} close={close} />
  );
  const remove = (name: string) => http.DELETE('/api/v1/pools/{name}', { params: { path: { name } } });
  return (
    <Section
      title={t('pools')}
      about={t('poolsHint')}
      actions={isAdmin && query.data && <NewButton label={t('newPool')} form={form()} />}
    >
      <Loaded query={query}>
        {(pools) => (
          <LongTable
            label={t('pools')}
            rows={pools}
            rowKey={(pool) => pool.name}
            empty={<Empty icon={Layers} title={t('noPool')} />}
            columns={[
              { title: words('name'), cell: (pool) => <Named name={pool.name} about={pool.description} /> },
              {
                title: t('slots'),
                cell: ({ used, slots, perExecutor }) =>
                  perExecutor ? t('loadPerExecutor', { used, slots }) : <Load used={used} slots={slots} />,
              },
              { title: t('running'), minor: true, cell: (pool) => <Jobs list={pool.holders} /> },
              { title: t('waiting'), minor: true, cell: (pool) => <Jobs list={pool.waiters} /> },
              ...actions(isAdmin, (pool: Pool) => (
                <>
                  <EditButton name={pool.name} form={form(pool)} />
                  <DeleteButton name={pool.name} effect={t('deleteEffect')} run={() => remove(pool.name)} />
                </>
              )),
            ]}
          />
        )}
      </Loaded>
    </Section>
  );
}
