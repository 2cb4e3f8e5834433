import type { RouteObject } from 'react-router';

export const routes: RouteObject[] = [{ path: 'alerts', lazy: () => import('./AlertsPage') }];
