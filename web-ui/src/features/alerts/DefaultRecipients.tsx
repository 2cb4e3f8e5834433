import { useState } from 'react';
import { api, http } from '@/api/client';
import { RecipientsInput } from '@/launch/RecipientFields';
import { useOptionName } from '@/launch/texts';
import { Loaded } from '@/parts/Loaded';
import { PageForm } from '@/parts/PageForm';
import { Section } from '@/parts/Section';
import { useText } from './texts';

const kinds = ['FAILURE', 'FIRST_FAILURE', 'DEADLINE', 'MISSED', 'RETRY', 'SUCCESS'] as const;

/** Those of a project or, without one, of the server. */
export function DefaultRecipients({ project }: { project?: string }) {
  const t = useText();
  const kindName = useOptionName();
  const params = { query: { project } };
  const query = api.useQuery('get', '/api/v1/alerts/defaults', { params });
  const channels = api.useQuery('get', '/api/v1/alerts/channels').data?.map(({ name }) => name);
  const [changes, setChanges] = useState<Record<string, string[]>>({});
  return (
    <Section title={t('defaults')} about={t(project ? 'projectDefaults' : 'serverDefaults')}>
      <Loaded query={query}>
        {(stored) => {
          const recipients = { ...stored.recipients, ...changes };
          return (
            <PageForm run={() => http.PUT('/api/v1/alerts/defaults', { params, body: { recipients } })}>
              {kinds.map((kind) => (
                <RecipientsInput
                  key={kind}
                  label={kindName(kind)}
                  channels={channels}
                  value={recipients[kind]}
                  onChange={(names) => setChanges({ ...changes, [kind]: names })}
                />
              ))}
            </PageForm>
          );
        }}
      </Loaded>
    </Section>
  );
}
