import { Ban, KeyRound } from 'lucide-react';
import { api, http } from '@/api/client';
import type { Schemas } from '@/api/types';
import { DeleteButton, NewButton } from '@/parts/buttons';
import { Named, Tags, useActionsColumn } from '@/parts/cells';
import { Empty } from '@/parts/Empty';
import { Loaded } from '@/parts/Loaded';
import { LongTable } from '@/parts/LongTable';
import { Page } from '@/parts/Page';
import { useSearchParam } from '@/parts/useSearchParam';
import { paths } from '@/paths';
import { PermissionTags } from '@/session/PermissionField';
import { ToneBadge } from '@/status/StatusBadge';
import { useWords } from '@/text/words';
import { millisOf } from '@/time/format';
import { RelativeTime, Time } from '@/time/Time';
import { useText } from './texts';
import { TokenForm } from './TokenForm';

type Token = Schemas['ApiTokenView'];

export function Component() {
  const t = useText();
  const words = useWords();
  const actions = useActionsColumn();
  const [user] = useSearchParam('user');
  const query = api.useQuery('get', '/api/v1/tokens', { params: { query: { user } } });
  const revoke = (id: number) => http.DELETE('/api/v1/tokens/{id}', { params: { path: { id } } });
  const expiry = ({ expiresAt }: Token) =>
    millisOf(expiresAt) > query.dataUpdatedAt ? (
      <Time value={expiresAt} precision="day" />
    ) : (
      <ToneBadge tone="warning" icon={Ban}>
        {t('expired')}
      </ToneBadge>
    );
  return (
    <Page
      title={user ? t('tokensOf', { user }) : t('tokens')}
      trail={user ? [{ label: t('users'), to: paths.users() }] : undefined}
      about={t('tokensHint')}
      actions={
        query.data && <NewButton label={t('newToken')} form={(close) => <TokenForm user={user} close={close} />} />
      }
    >
      <Loaded query={query}>
        {(tokens) => (
          <LongTable
            label={t('tokens')}
            rows={tokens}
            rowKey={(token) => token.id}
            empty={<Empty icon={KeyRound} title={t('noToken')} />}
            columns={[
              { title: words('name'), cell: (token) => <Named name={token.name} /> },
              {
                title: words('permissions'),
                minor: true,
                cell: (token) => <PermissionTags permissions={token.permissions} />,
              },
              {
                title: words('projects'),
                minor: true,
                cell: ({ projects }) => (projects ? <Tags names={projects} /> : t('allProjects')),
              },
              {
                title: t('lastUsed'),
                minor: true,
                cell: ({ lastUsedAt }) => (lastUsedAt ? <RelativeTime value={lastUsedAt} /> : t('never')),
              },
              { title: t('expires'), cell: expiry },
              ...actions(true, ({ id, name }: Token) => (
                <DeleteButton name={name} effect={t('revokeEffect')} run={() => revoke(id)} />
              )),
            ]}
          />
        )}
      </Loaded>
    </Page>
  );
}
