import { Anchor } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link, type To } from 'react-router';
import { paths } from '@/paths';

export function TextLink({ to, children }: { to: To; children: ReactNode }) {
  return (
    <Anchor component={Link} to={to} inherit>
      {children}
    </Anchor>
  );
}

export function ProjectLink({ project }: { project: string }) {
  return <TextLink to={paths.project(project)}>{project}</TextLink>;
}

export function FlowLink({ project, flow }: { project: string; flow: string }) {
  return <TextLink to={paths.flow(project, flow)}>{flow}</TextLink>;
}

/** For lists that span projects. */
export function FullFlowLink({ project, flow }: { project: string; flow: string }) {
  return (
    <div className="prose">
      <TextLink to={paths.flow(project, flow)}>
        {project} / {flow}
      </TextLink>
    </div>
  );
}

export function RunLink({ id }: { id: number }) {
  return <TextLink to={paths.run(id)}>#{id}</TextLink>;
}
