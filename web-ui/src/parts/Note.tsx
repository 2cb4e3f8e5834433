import { Text } from '@mantine/core';
import type { ReactNode } from 'react';

/** A small second line in a row. Shows nothing if there is none. */
export function Note({ children }: { children: ReactNode }) {
  return (
    children && (
      <Text component="div" size="xs" c="dimmed" maw={560} lineClamp={3} className="prose">
        {children}
      </Text>
    )
  );
}
