import type { RouteObject } from 'react-router';

export const routes: RouteObject[] = [{ path: 'projects/:project/flow', lazy: () => import('./FlowPage') }];
