import { NativeSelect, TagsInput, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { BellOff, Send } from 'lucide-react';
import { api, http } from '@/api/client';
import type { Schemas } from '@/api/types';
import { DeleteButton, EditButton, NewButton } from '@/parts/buttons';
import { Named, Tags, useActionsColumn } from '@/parts/cells';
import { ActionForm, notifyFailure, openDialog } from '@/parts/dialogs';
import { Empty } from '@/parts/Empty';
import { hasName, SecretField, useNameField } from '@/parts/fields';
import { IconButton } from '@/parts/IconButton';
import { Loaded } from '@/parts/Loaded';
import { LongTable } from '@/parts/LongTable';
import { Section } from '@/parts/Section';
import { useCan } from '@/session/access';
import { useWords } from '@/text/words';
import { RelativeTime } from '@/time/Time';
import { Receipts } from './Receipts';
import { useText } from './texts';

type Channel = Schemas['ChannelView'];

const types: Channel['type'][] = ['MAIL', 'SLACK', 'DINGTALK', 'FEISHU', 'WEBHOOK'];

function ChannelForm({ existing, all, close }: { existing?: Channel; all: Channel[]; close: () => void }) {
  const t = useText();
  const words = useWords();
  const { name, field, blocked } = useNameField(existing?.name, hasName(all), t('nameHint'));
  const form = useForm({
    initialValues: { type: existing?.type ?? 'MAIL', addresses: existing?.addresses ?? [], url: '', secret: '' },
  });
  const { type, addresses, url, secret } = form.values;
  const signs = type !== 'MAIL' && type !== 'SLACK';
  const body =
    type === 'MAIL' ? { type, addresses } : { type, url: url.trim(), secret: (signs && secret.trim()) || null };
  const run = () => http.PUT('/api/v1/alerts/channels/{name}', { params: { path: { name } }, body });
  return (
    <ActionForm action={words('save')} disabled={blocked} run={run} close={close}>
      {field}
      <NativeSelect
        label={t('type')}
        data={types.map((value) => ({ value, label: t(value) }))}
        {...form.getInputProps('type')}
      />
      {type === 'MAIL' ? (
        <TagsInput label={t('addresses')} splitChars={[',', ';', ' ']} {...form.getInputProps('addresses')} />
      ) : (
        <TextInput
          label={t('url')}
          description={t('urlHint')}
          required
          autoComplete="off"
          {...form.getInputProps('url')}
        />
      )}
      {signs && (
        <SecretField
          label={t('secret')}
          description={t(type === 'WEBHOOK' ? 'webhookSecret' : 'robotSecret')}
          required={type === 'WEBHOOK'}
          {...form.getInputProps('secret')}
        />
      )}
    </ActionForm>
  );
}

function TestButton({ name }: { name: string }) {
  const t = useText();
  const test = api.useMutation('post', '/api/v1/alerts/test', {
    onSuccess: (receipts) => openDialog(t('tested', { name }), () => <Receipts receipts={receipts} />),
    onError: notifyFailure,
  });
  return (
    <IconButton
      label={t('test', { name })}
      icon={Send}
      loading={test.isPending}
      onClick={() => test.mutate({ body: { recipient: name } })}
    />
  );
}

export function Channels() {
  const t = useText();
  const words = useWords();
  const actions = useActionsColumn();
  const isAdmin = useCan()('ADMIN');
  const query = api.useQuery('get', '/api/v1/alerts/channels');
  const form = (existing?: Channel) => (close: () => void) => (
    <ChannelForm existing={existing} all={query.data ?? []} close={close} />
  );
  const remove = (name: string) => http.DELETE('/api/v1/alerts/channels/{name}', { params: { path: { name } } });
  return (
    <Section
      title={t('channels')}
      about={t('channelsHint')}
      actions={isAdmin && query.data && <NewButton label={t('newChannel')} form={form()} />}
    >
      <Loaded query={query}>
        {(channels) => (
          <LongTable
            label={t('channels')}
            rows={channels}
            rowKey={(channel) => channel.name}
            empty={<Empty icon={BellOff} title={t('noChannel')} hint={t('noChannelHint')} />}
            columns={[
              { title: words('name'), cell: ({ name, type }) => <Named name={name} about={t(type)} /> },
              {
                title: t('to'),
                minor: true,
                cell: ({ type, addresses, signed }) =>
                  type === 'MAIL' ? <Tags names={addresses} /> : t(signed ? 'signedUrl' : 'hiddenUrl'),
              },
              {
                title: words('changed'),
                minor: true,
                cell: ({ updatedBy, updatedAt }) => (
                  <Named name={updatedBy} about={<RelativeTime value={updatedAt} />} />
                ),
              },
              ...actions(isAdmin, (channel: Channel) => (
                <>
                  <TestButton name={channel.name} />
                  <EditButton name={channel.name} form={form(channel)} />
                  <DeleteButton name={channel.name} effect={t('deleteEffect')} run={() => remove(channel.name)} />
                </>
              )),
            ]}
          />
        )}
      </Loaded>
    </Section>
  );
}
