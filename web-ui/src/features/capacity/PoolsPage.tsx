import { Stack } from '@mantine/core';
import { Page } from '@/parts/Page';
import { Pools } from './Pools';
import { Queues } from './Queues';
import { useText } from './texts';

export function Component() {
  return (
    <Page title={useText()('title')}>
      <Stack gap="xl">
        <Pools />
        <Queues />
      </Stack>
    </Page>
  );
}
