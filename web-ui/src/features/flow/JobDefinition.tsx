import { api } from '@/api/client';
import type { Schemas } from '@/api/types';
import { ruleFacts } from '@/graph/ruleFacts';
import { Facts } from '@/parts/Facts';
import { Loaded } from '@/parts/Loaded';
import { propertiesOf, PropertyTable } from '@/parts/PropertyTable';
import { SidePanel } from '@/parts/Workbench';
import { Reason } from '@/status/Reason';
import { useText } from './texts';

interface Props {
  project: string;
  flow: string;
  node: Schemas['FlowGraph']['nodes'][number];
  onClose: () => void;
}

/** A job as the current version defines it. */
export function JobDefinition({ project, flow, node, onClose }: Props) {
  const t = useText();
  const query = api.useQuery('get', '/api/v1/projects/{project}/flows/job', {
    params: { path: { project }, query: { flow, job: node.path } },
  });
  return (
    <SidePanel title={node.path} onClose={onClose}>
      <Loaded query={query}>
        {(job) => {
          const own = job.override ? propertiesOf(job.override, t('override')) : propertiesOf(job.properties, job.file);
          const inherited = job.inherited.filter(({ key }) => !own.some((property) => property.key === key));
          return (
            <>
              <Facts
                facts={[
                  [t('type'), job.type],
                  [t('definedIn'), `${job.file}:${job.line}`],
                  [t('dependsOn'), node.dependsOn.join(', ')],
                  ...ruleFacts(node),
                ]}
              />
              {job.override && <Reason tone="warning">{t('overridden')}</Reason>}
              <PropertyTable label={t('properties')} rows={[...own, ...inherited]} empty={t('noProperties')} />
            </>
          );
        }}
      </Loaded>
    </SidePanel>
  );
}
