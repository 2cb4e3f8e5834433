import type { RouteObject } from 'react-router';

export const routes: RouteObject[] = [
  { path: 'users', lazy: () => import('./UsersPage') },
  { path: 'groups', lazy: () => import('./GroupsPage') },
];
