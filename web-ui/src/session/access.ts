import { createContext, use } from 'react';
import { api } from '@/api/client';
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
