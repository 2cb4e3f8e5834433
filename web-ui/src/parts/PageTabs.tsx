import { Group, Tabs } from '@mantine/core';
import type { ReactNode } from 'react';
import { useSearchParam } from './useSearchParam';

export interface Tab {
  id: string;
  label: ReactNode;
  content: ReactNode;
}

interface Props {
  tabs: (Tab | false)[];
  param?: string;
  /** At the end of the row of tabs. */
  aside?: ReactNode;
}

/** On a phone the row of tabs scrolls sideways. */
function reveal(tab: HTMLElement | null) {
  if (tab?.parentElement) {
    tab.parentElement.scrollLeft = tab.offsetLeft - tab.parentElement.clientWidth / 3;
  }
}

/** Tabs whose choice is kept in the address. Only the chosen one is mounted; a `false` in the list is left out. */
export function PageTabs({ tabs, param = 'tab', aside }: Props) {
  const [chosen, choose] = useSearchParam(param);
  const shown = tabs.filter((tab) => tab !== false);
  const current = shown.find((tab) => tab.id === chosen) ?? shown[0];
  return (
    <Tabs value={current?.id} onChange={choose} keepMounted={false}>
      <Group gap="xs" mb="sm">
        <Tabs.List flex="1 0 auto" maw="100%">
          {shown.map(({ id, label }) => (
            <Tabs.Tab key={id} value={id} ref={id === current?.id ? reveal : undefined}>
              {label}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        {aside}
      </Group>
      {shown.map(({ id, content }) => (
        <Tabs.Panel key={id} value={id}>
          {content}
        </Tabs.Panel>
      ))}
    </Tabs>
  );
}
