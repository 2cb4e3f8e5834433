import type { Schemas } from '@/api/types';

/** A node's rules, under the keys that the flow's file has for them, so these need no translation. */
export function ruleFacts({ condition, rules }: Pick<Schemas['NodeView'], 'condition' | 'rules'>): [string, string][] {
  const given = {
    owner: rules?.owner,
    condition,
    triggerRule: rules?.triggerRule?.toLowerCase(),
    onlyIf: rules?.onlyIf,
    forEach: rules?.forEach?.list,
    pool: Object.keys(rules?.pools ?? {}).join(', '),
    queue: rules?.queue,
    priority: rules?.priority,
    timeout: rules?.timeout?.replace('PT', '').toLowerCase(),
    deadline: rules?.deadline?.replace('PT', '').toLowerCase(),
    start: rules?.start,
    latestOnly: rules?.latestOnly,
    dependsOnPast: rules?.dependsOnPast,
  };
  return Object.entries(given).flatMap(([key, value]) => (value ? [[key, String(value)]] : []));
}
