import { Breadcrumbs, Group, Stack, Text, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { TextLink } from './links';
import { useText } from './texts';

interface Props {
  title: string;
  /** The pages above this one. */
  trail?: { label: string; to: string }[];
  /** Beside the title. */
  badge?: ReactNode;
  /** Under the title. */
  about?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

/** The frame of every page. It also names the browser's tab. */
export function Page({ title, trail, badge, about, actions, children }: Props) {
  const t = useText();
  useDocumentTitle(`${title} · Sluice`);
  return (
    <Stack gap="md">
      <Group justify="space-between" align="flex-end" gap="sm">
        <Stack gap={4} miw={0}>
          {trail && (
            <nav aria-label={t('breadcrumbs')}>
              <Breadcrumbs separatorMargin={6} fz="sm">
                {trail.map(({ label, to }) => (
                  <TextLink key={to} to={to}>
                    {label}
                  </TextLink>
                ))}
              </Breadcrumbs>
            </nav>
          )}
          <Group gap="sm">
            <Title order={1} className="prose">
              {title}
            </Title>
            {badge}
          </Group>
          {about && (
            <Text component="div" size="sm" c="dimmed" className="prose">
              {about}
            </Text>
          )}
        </Stack>
        {actions && <Group gap="xs">{actions}</Group>}
      </Group>
      {children}
    </Stack>
  );
}
