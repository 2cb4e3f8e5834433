import { useQuery } from '@tanstack/react-query';
import { createContext, use } from 'react';
import { allPages, api, http } from '@/api/client';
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

/** The names of the projects in which the user holds a permission or, if none is named, any. */
export function useProjectsWith(permission?: Permission, enabled = true) {
  return useQuery({
    queryKey: ['all projects'],
    queryFn: () => allPages((query) => http.GET('/api/v1/projects', { params: { query } })),
    select: (projects) =>
      projects.filter(({ permissions }) => !permission || permissions.includes(permission)).map(({ name }) => name),
    staleTime: 10_000,
    enabled,
  });
}

/** Whether the user holds a permission in at least one project. */
export function useCanSomewhere(permission: Permission) {
  const everywhere = useCan()(permission);
  return !!useProjectsWith(permission, !everywhere).data?.length || everywhere;
}
