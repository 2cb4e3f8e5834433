import { Select } from '@mantine/core';
import { ChevronsDownUp, ChevronsUpDown, Maximize, Minus, Plus, Search } from 'lucide-react';
import { useMemo } from 'react';
import { IconButton } from '@/parts/IconButton';
import classes from './Graph.module.css';
import type { Hierarchy } from './Hierarchy';
import { useText } from './texts';

interface Props {
  flow: Hierarchy;
  onFind: (path: string) => void;
  onZoom: (factor: number) => void;
  onFit: () => void;
  onOpenAll: (open: boolean) => void;
}

export function GraphToolbar({ flow, onFind, onZoom, onFit, onOpenAll }: Props) {
  const t = useText();
  const paths = useMemo(() => flow.nodes.map((node) => node.path), [flow]);
  return (
    <div className={classes.toolbar}>
      <Select
        size="xs"
        w={170}
        mr="auto"
        searchable
        selectFirstOptionOnChange
        limit={30}
        data={paths}
        value={null}
        onChange={(path) => path && onFind(path)}
        aria-label={t('find')}
        placeholder={t('find')}
        nothingFoundMessage={t('noMatch')}
        leftSection={<Search size={14} />}
        comboboxProps={{ width: 280, position: 'bottom-start', keepMounted: false }}
      />
      {flow.nodes.some((node) => node.container) && (
        <>
          <IconButton label={t('unfoldAll')} icon={ChevronsUpDown} onClick={() => onOpenAll(true)} />
          <IconButton label={t('foldAll')} icon={ChevronsDownUp} onClick={() => onOpenAll(false)} />
        </>
      )}
      <IconButton label={t('zoomOut')} icon={Minus} onClick={() => onZoom(1 / 1.4)} />
      <IconButton label={t('zoomIn')} icon={Plus} onClick={() => onZoom(1.4)} />
      <IconButton label={t('fit')} icon={Maximize} onClick={onFit} />
    </div>
  );
}
