import { replace, type RouteObject } from 'react-router';
import { paths } from '@/paths';

function manager(query: URLSearchParams) {
  const project = query.get('project');
  const flow = query.get('flow');
  if (!project) {
    return paths.projects;
  }
  return flow ? paths.flow(project, flow, { job: query.get('job') ?? undefined }) : paths.project(project);
}

function executor(query: URLSearchParams) {
  const id = Number(query.get('execid'));
  const attempt = query.get('attempt');
  return id
    ? paths.run(id, { job: query.get('job') ?? undefined, attempt: attempt ? Number(attempt) : undefined })
    : paths.executing;
}

const targets = {
  manager,
  executor,
  index: () => paths.projects,
  schedule: () => paths.scheduling,
  flowtrigger: () => paths.scheduling,
};

/** The gateway sends a browser that opens one of Azkaban's pages to the same path under the UI's. */
export const azkabanLinks = Object.entries(targets).map(([path, target]): RouteObject => ({
  path,
  element: null,
  loader: ({ request }) => replace(target(new URL(request.url).searchParams)),
}));
