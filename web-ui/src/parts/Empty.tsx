import { Stack, Text, ThemeIcon } from '@mantine/core';
import { Inbox, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

interface Props {
  title: string;
  /** How to get something here. */
  hint?: ReactNode;
  icon?: LucideIcon;
  /** A button that does so. */
  children?: ReactNode;
}

export function Empty({ title, hint, icon: Icon = Inbox, children }: Props) {
  return (
    <Stack align="center" gap={6} py="xl" px="md" ta="center">
      <ThemeIcon size={44} radius="xl" variant="light" color="gray">
        <Icon size={22} aria-hidden />
      </ThemeIcon>
      <Text fw={600}>{title}</Text>
      {hint && (
        <Text c="dimmed" size="sm" maw={460} mb={6}>
          {hint}
        </Text>
      )}
      {children}
    </Stack>
  );
}
