import { useQuery } from '@tanstack/react-query';
import { createContext, use } from 'react';
import { api, bodyOf, http } from '@/api/client';
import type { Schemas } from '@/api/types';

export type Me = Schemas['Identity'];
export type Permission = Me['permissions'][number];

export const MeContext = createContext<Me | undefined>(undefined);

export function useMe() {
  return use(MeContext) as Me;
}

/**
 * Gives `can(permission)`: whether the user holds it in that project or, with no project, on the whole server. It says
 * no while the project is being read. This only decides what is offered; the server decides what is allowed.
 */
export function useCan(project?: string) {
  const global = useMe().permissions;
  const isAdmin = global.includes('ADMIN');
  const { data } = api.useQuery(
    'get',
    '/api/v1/projects/{project}',
    { params: { path: { project: project ?? '' } } },
    { enabled: project !== undefined && !isAdmin, staleTime: 10_000 },
  );
  return (permission: Permission) => isAdmin || global.includes(permission) || !!data?.permissions.includes(permission);
}

async function allProjects() {
  const projects = [];
  let cursor: string | null | undefined = '';
  while (cursor != null) {
    const params = { query: { limit: 1000, cursor } };
    const page: Schemas['PageProjectView'] = await bodyOf(http.GET('/api/v1/projects', { params }));
    projects.push(...page.items);
    cursor = page.next;
  }
  return projects;
}

/** The names of the projects in which the user holds a permission or, if none is named, any. */
export function useProjectsWith(permission?: Permission, enabled = true) {
  return useQuery({
    queryKey: ['all projects'],
    queryFn: allProjects,
    select: (projects) =>
      projects.filter(({ permissions }) => !permission || permissions.includes(permission)).map(({ name }) => name),
    staleTime: 10_000,
    enabled,
  });
}
