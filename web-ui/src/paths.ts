import { createSearchParams } from 'react-router';

type Query = Record<string, string | number | null | undefined>;

function withQuery(path: string, query: Query = {}) {
  const given = Object.entries(query).flatMap(([name, value]): [string, string][] =>
    value == null || value === '' ? [] : [[name, String(value)]],
  );
  return given.length ? `${path}?${createSearchParams(given).toString()}` : path;
}

const project = (name: string) => `/projects/${encodeURIComponent(name)}`;

/** The address of every page. Flow ids and job paths go in the query, as they may hold slashes. */
export const paths = {
  overview: '/',
  projects: '/projects',
  project: (name: string, tab?: string) => withQuery(project(name), { tab }),
  /** Without a path, the list of files. */
  file: (name: string, file: string, query?: { version?: string | number; line?: number }) =>
    withQuery(project(name), { tab: 'files', file, ...query }),
  flow: (name: string, flow: string, query?: { tab?: string; job?: string }) =>
    withQuery(`${project(name)}/flow`, { flow, ...query }),
  run: (id: number, query?: { job?: string; tab?: string; attempt?: number; at?: number; text?: string }) =>
    withQuery(`/runs/${id}`, query),
  scheduling: '/scheduling',
  schedule: (id: number) => `/schedules/${id}`,
  calendar: (name: string) => withQuery('/scheduling', { tab: 'calendars', calendar: name }),
  backfills: '/scheduling?tab=backfills',
  backfill: (id: number) => `/backfills/${id}`,
  executing: '/executing',
  history: (filters?: { project?: string; flow?: string; status?: string; schedule?: number; backfill?: number }) =>
    withQuery('/history', filters),
  executors: '/executors',
  pools: '/pools',
  query: (on?: { project: string; connection: string }) => withQuery('/query', on),
  users: (q?: string) => withQuery('/users', { q }),
  groups: '/groups',
  account: '/account',
  tokens: (user?: string) => withQuery('/tokens', { user }),
  alerts: '/alerts',
  audit: '/audit',
};

/** A page's address as the browser sees it, for a link that is not the router's own. */
export const hrefOf = (path: string) => import.meta.env.BASE_URL + path.slice(1);
