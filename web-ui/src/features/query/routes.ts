import type { RouteObject } from 'react-router';

export const routes: RouteObject[] = [{ path: 'query', lazy: () => import('./QueryPage') }];
