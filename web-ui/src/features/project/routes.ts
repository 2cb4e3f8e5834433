import type { RouteObject } from 'react-router';

export const routes: RouteObject[] = [{ path: 'projects/:project', lazy: () => import('./ProjectPage') }];
