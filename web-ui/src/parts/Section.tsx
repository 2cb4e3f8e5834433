import { Group, Stack, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';

interface Props {
  title: string;
  about?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

/** A part of a page, under its own heading. */
export function Section({ title, about, actions, children }: Props) {
  return (
    <Stack component="section" aria-label={title} gap="xs">
      <Group justify="space-between" align="flex-end" gap="xs">
        <Stack gap={2} miw={0} flex="1 1 240px">
          <Title order={2} className="prose">
            {title}
          </Title>
          {about && (
            <Text size="sm" c="dimmed" className="prose">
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
