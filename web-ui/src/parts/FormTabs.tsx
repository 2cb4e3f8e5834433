import { Tabs } from '@mantine/core';
import type { Tab } from './PageTabs';

/** Tabs inside a dialog, which leave the address alone. Only the chosen one is mounted. */
export function FormTabs({ tabs }: { tabs: Tab[] }) {
  return (
    <Tabs defaultValue={tabs[0]?.id} keepMounted={false}>
      <Tabs.List mb="sm">
        {tabs.map(({ id, label }) => (
          <Tabs.Tab key={id} value={id}>
            {label}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      {tabs.map(({ id, content }) => (
        <Tabs.Panel key={id} value={id}>
          {content}
        </Tabs.Panel>
      ))}
    </Tabs>
  );
}
