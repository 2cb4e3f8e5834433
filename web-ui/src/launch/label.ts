import type { Run } from '@/api/types';

/** A run's label, unless it is the one that every run gets: its flow and its date. */
export function ownLabel({ flow, label }: Run) {
  return label.startsWith(flow) && /^ \d{4}-\d\d-\d\d [\d:]+$/.test(label.slice(flow.length)) ? null : label;
}
