import type { RouteObject } from 'react-router';

export const routes: RouteObject[] = [{ path: 'backfills/:id', lazy: () => import('./BackfillPage') }];
