import type { RouteObject } from 'react-router';

export const routes: RouteObject[] = [
  { path: 'scheduling', lazy: () => import('./SchedulingPage') },
  { path: 'schedules/:id', lazy: () => import('./SchedulePage') },
];
