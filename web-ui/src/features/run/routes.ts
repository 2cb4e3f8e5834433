import type { RouteObject } from 'react-router';

export const routes: RouteObject[] = [{ path: 'runs/:id', lazy: () => import('./RunPage') }];
