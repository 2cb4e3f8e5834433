import { useCallback, useState } from 'react';
import type { Hierarchy } from './Hierarchy';

const mostNodesToUnfold = 40;

/** Which embedded flows are open. At first all are in a small graph, and a node that gets selected is uncovered. */
export function useFolding(flow: Hierarchy, selected: string | undefined) {
  const [folding, setFolding] = useState<{ all?: boolean; single: Map<string, boolean>; uncovered?: string }>({
    single: new Map(),
  });

  const target = flow.get(selected);
  const byDefault = folding.all ?? flow.nodes.length <= mostNodesToUnfold;
  const { single } = folding;
  const isOpen = useCallback((path: string) => single.get(path) ?? byDefault, [single, byDefault]);

  if (target && folding.uncovered !== target.path) {
    const covers = flow.outwardFrom(target).filter((node) => node !== target && !isOpen(node.path));
    const opened = covers.length ? new Map([...single, ...covers.map(({ path }) => [path, true] as const)]) : single;
    setFolding({ ...folding, single: opened, uncovered: target.path });
  }

  const setOpen = useCallback((path: string, open: boolean) => {
    setFolding((now) => ({ ...now, single: new Map(now.single).set(path, open) }));
  }, []);
  return { isOpen, setOpen, setAllOpen: (all: boolean) => setFolding({ ...folding, all, single: new Map() }) };
}
