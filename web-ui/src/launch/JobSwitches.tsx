import { Box, Button, Group, Menu, Stack, Text } from '@mantine/core';
import { ChevronDown } from 'lucide-react';
import { useMemo, useState } from 'react';
import { Graph } from '@/graph/Graph';
import { type FlowNode, Hierarchy } from '@/graph/Hierarchy';
import { allOffBut, isOff, switchedOff, switchedOn } from './switches';
import { useText } from './texts';

interface Props {
  nodes: FlowNode[];
  disabled: string[] | null | undefined;
  onChange: (disabled: string[]) => void;
}

/** The graph on which jobs are switched off for a run. */
export function JobSwitches({ nodes, disabled, onChange }: Props) {
  const t = useText();
  const [selected, setSelected] = useState<string>();
  const flow = useMemo(() => new Hierarchy(nodes), [nodes]);
  const off = useMemo(() => new Set(disabled), [disabled]);
  const shown = useMemo(
    () => nodes.map((node) => (isOff(flow, off, node) ? { ...node, status: 'DISABLED' as const } : node)),
    [nodes, flow, off],
  );
  const node = flow.get(selected);
  const jobs = flow.jobs();

  const turn = (on: boolean, some: FlowNode[]) =>
    onChange([...(on ? switchedOn(flow, off, some) : switchedOff(off, some))]);
  const groupMenu = (label: string, some: FlowNode[]) => (
    <Menu>
      <Menu.Target>
        <Button size="xs" variant="default" disabled={some.length === 0} rightSection={<ChevronDown size={14} />}>
          {label}
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Item onClick={() => turn(false, some)}>{t('switchOff')}</Menu.Item>
        <Menu.Item onClick={() => turn(true, some)}>{t('switchOn')}</Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );

  return (
    <Stack gap={6}>
      <Group gap={6} mih={30}>
        {node ? (
          <>
            <Text size="sm" fw={600} truncate maw={200} mr={4}>
              {node.name}
            </Text>
            <Button size="xs" variant="light" onClick={() => turn(isOff(flow, off, node), [node])}>
              {t(isOff(flow, off, node) ? 'switchOn' : 'switchOff')}
            </Button>
            {groupMenu(t('ancestors'), flow.ancestorsOf(node))}
            {groupMenu(t('descendants'), flow.descendantsOf(node))}
            <Button size="xs" variant="default" onClick={() => onChange([...allOffBut(flow, node)])}>
              {t('only')}
            </Button>
          </>
        ) : (
          <Text size="sm" c="dimmed">
            {t('pickJob')}
          </Text>
        )}
      </Group>
      <Box h={{ base: 300, md: 'max(300px, 90vh - 260px)' }}>
        <Graph nodes={shown} selected={selected} onSelect={setSelected} />
      </Box>
      <Group gap="xs" mih={24}>
        <Text size="sm" role="status">
          {t('willRun', { on: jobs.filter((job) => !isOff(flow, off, job)).length, all: jobs.length })}
        </Text>
        {off.size > 0 && (
          <Button size="compact-xs" variant="subtle" onClick={() => onChange([])}>
            {t('allOn')}
          </Button>
        )}
      </Group>
    </Stack>
  );
}
