import type { RouteObject } from 'react-router';

export const routes: RouteObject[] = [
  { path: 'account', lazy: () => import('./AccountPage') },
  { path: 'tokens', lazy: () => import('./TokensPage') },
];
