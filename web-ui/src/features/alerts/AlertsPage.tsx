import { Box, Group } from '@mantine/core';
import { BellOff } from 'lucide-react';
import { api } from '@/api/client';
import type { Schemas } from '@/api/types';
import { useLive } from '@/live/useLive';
import { Named } from '@/parts/cells';
import { Empty } from '@/parts/Empty';
import { FlowLink, RunLink } from '@/parts/links';
import { Page } from '@/parts/Page';
import { numbered, PagedTable, usePaging } from '@/parts/PagedTable';
import { PageTabs } from '@/parts/PageTabs';
import { useCan } from '@/session/access';
import { Time } from '@/time/Time';
import { Channels } from './Channels';
import { DefaultRecipients } from './DefaultRecipients';
import { Receipts } from './Receipts';
import { useText } from './texts';

function Subject({ alert: { subject, raisedAt, about } }: { alert: Schemas['AlertView'] }) {
  return (
    <Named
      name={subject}
      about={
        <Group gap="0 10px">
          <Time value={raisedAt} />
          {about.project}
          {about.run ? <RunLink id={about.run.id} /> : <FlowLink project={about.project} flow={about.flow} />}
        </Group>
      }
    />
  );
}

function Raised() {
  const t = useText();
  const paging = usePaging();
  const query = api.useQuery('get', '/api/v1/alerts', { params: { query: numbered(paging) } });
  useLive(query);
  return (
    <PagedTable
      label={t('sent')}
      query={query}
      paging={paging}
      rowKey={(alert) => alert.id}
      empty={<Empty icon={BellOff} title={t('noAlert')} hint={t('noAlertHint')} />}
      columns={[
        { title: t('alert'), cell: (alert) => <Subject alert={alert} /> },
        { title: t('recipients'), cell: (alert) => <Receipts receipts={alert.recipients} /> },
      ]}
    />
  );
}

export function Component() {
  const t = useText();
  const defaults = (
    <Box maw={720}>
      <DefaultRecipients />
    </Box>
  );
  return (
    <Page title={t('title')}>
      <PageTabs
        tabs={[
          { id: 'channels', label: t('channels'), content: <Channels /> },
          useCan()('ADMIN') && { id: 'defaults', label: t('defaults'), content: defaults },
          { id: 'raised', label: t('sent'), content: <Raised /> },
        ]}
      />
    </Page>
  );
}
