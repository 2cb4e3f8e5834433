import { Stack } from '@mantine/core';
import { Page } from '@/parts/Page';
import { Groups } from './Groups';
import { Roles } from './Roles';
import { useText } from './texts';

export function Component() {
  return (
    <Page title={useText()('groupsAndRoles')}>
      <Stack gap="xl">
        <Groups />
        <Roles />
      </Stack>
    </Page>
  );
}
