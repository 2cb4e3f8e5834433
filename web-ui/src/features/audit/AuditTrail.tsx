import { Button, Group, Menu, NativeSelect, Stack, Text, TextInput } from '@mantine/core';
import { keepPreviousData, useMutation } from '@tanstack/react-query';
import { Ban, Check, CircleHelp, Download, X } from 'lucide-react';
import { useSearchParams } from 'react-router';
import { api, http } from '@/api/client';
import { saveAs } from '@/api/download';
import type { Schemas } from '@/api/types';
import { Named } from '@/parts/cells';
import { notifyFailure } from '@/parts/dialogs';
import { Empty } from '@/parts/Empty';
import { PagedTable, usePaging } from '@/parts/PagedTable';
import { SearchField } from '@/parts/SearchField';
import { useSearchParam } from '@/parts/useSearchParam';
import { ToneBadge } from '@/status/StatusBadge';
import { useWords } from '@/text/words';
import { formatTime, momentOf } from '@/time/format';
import { Time } from '@/time/Time';
import { useZone } from '@/time/zone';
import { useText } from './texts';

type Entry = Schemas['AuditEntry'];

const looks = {
  DONE: { tone: 'good', icon: Check },
  REFUSED: { tone: 'bad', icon: Ban },
  FAILED: { tone: 'bad', icon: X },
  UNCONFIRMED: { tone: 'warning', icon: CircleHelp },
} as const;
const outcomes = Object.keys(looks) as Entry['outcome'][];

const narrow = { base: 'calc(50% - 5px)', xs: 130 };

function useFilters(project?: string) {
  const [params] = useSearchParams();
  const given = (name: string) => params.get(name)?.trim();
  return {
    text: given('text'),
    user: given('user'),
    project: project ?? given('project'),
    action: given('action'),
    outcome: outcomes.find((outcome) => outcome === given('outcome')),
    from: given('from'),
    to: given('to'),
  };
}

/** The address holds an instant, so that a link means the same in every zone. */
function TimeFilter({ param }: { param: 'from' | 'to' }) {
  const t = useText();
  const zone = useZone();
  const [instant = '', setInstant] = useSearchParam(param);
  return (
    <TextInput
      key={zone}
      type="datetime-local"
      label={t(param)}
      labelProps={{ fz: 'xs', c: 'dimmed' }}
      w={{ ...narrow, xs: 190 }}
      max="9999-12-31T23:59"
      defaultValue={Date.parse(instant) ? formatTime(instant, zone, 'minute').replace(' ', 'T') : ''}
      onChange={({ target }) => setInstant(target.value && momentOf(target.value, zone))}
    />
  );
}

function ExportButton({ filters }: { filters: ReturnType<typeof useFilters> }) {
  const t = useText();
  const save = useMutation({
    mutationFn: (format: 'CSV' | 'JSONL') =>
      saveAs(
        `audit.${format.toLowerCase()}`,
        http.GET('/api/v1/audit/export', { params: { query: { ...filters, format } }, parseAs: 'blob' }),
      ),
    onError: notifyFailure,
  });
  return (
    <Menu position="bottom-end">
      <Menu.Target>
        <Button variant="default" ml="auto" leftSection={<Download size={15} />} loading={save.isPending}>
          {t('export')}
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Item onClick={() => save.mutate('CSV')}>CSV</Menu.Item>
        <Menu.Item onClick={() => save.mutate('JSONL')}>JSON Lines</Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}

/** The trail of one project, or all that the user may see of it. Its filters are kept in the address. */
export function AuditTrail({ project }: { project?: string }) {
  const t = useText();
  const words = useWords();
  const filters = useFilters(project);
  const [, setOutcome] = useSearchParam('outcome');
  const paging = usePaging(filters);
  const query = api.useQuery(
    'get',
    '/api/v1/audit',
    { params: { query: { ...filters, ...paging.query } } },
    { placeholderData: keepPreviousData },
  );
  const outcome = (entry: Entry) => <ToneBadge {...looks[entry.outcome]}>{t(entry.outcome)}</ToneBadge>;
  return (
    <Stack gap="sm">
      <Group gap="xs" align="flex-end">
        <SearchField param="text" name={t('search')} w={{ base: '100%', xs: 185 }} />
        <SearchField param="user" name={words('user')} w={narrow} />
        {!project && <SearchField param="project" name={words('project')} w={narrow} />}
        <SearchField param="action" name={t('action')} w={narrow} />
        <NativeSelect
          aria-label={t('outcome')}
          w={{ ...narrow, xs: 150 }}
          data={[{ value: '', label: t('anyOutcome') }, ...outcomes.map((value) => ({ value, label: t(value) }))]}
          value={filters.outcome ?? ''}
          onChange={({ target }) => setOutcome(target.value)}
        />
        <TimeFilter param="from" />
        <TimeFilter param="to" />
        <ExportButton filters={filters} />
      </Group>
      <PagedTable
        label={t('title')}
        query={query}
        paging={paging}
        rowKey={(entry) => entry.id}
        empty={<Empty title={t('none')} hint={t('noneHint')} />}
        columns={[
          {
            title: words('user'),
            cell: ({ user, at }) => <Named name={user || <i>{t('unknownUser')}</i>} about={<Time value={at} />} />,
          },
          {
            title: t('action'),
            cell: (entry) => (
              <>
                <Group gap="2px 8px">
                  {entry.action}
                  {entry.outcome !== 'DONE' && outcome(entry)}
                </Group>
                <Text size="xs" c="dimmed" className="verbatim">
                  {entry.detail}
                </Text>
              </>
            ),
          },
          ...(project ? [] : [{ title: words('project'), minor: true, cell: (entry: Entry) => entry.project ?? '–' }]),
        ]}
      />
    </Stack>
  );
}
