import type { RouteObject } from 'react-router';

export const routes: RouteObject[] = [
  { path: 'executors', lazy: () => import('./ExecutorsPage') },
  { path: 'pools', lazy: () => import('./PoolsPage') },
];
