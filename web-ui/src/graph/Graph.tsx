import { useElementSize } from '@mantine/hooks';
import { Workflow } from 'lucide-react';
import { useCallback, useEffectEvent, useLayoutEffect, useMemo, useRef, useState } from 'react';
import type { Status } from '@/api/types';
import { Empty } from '@/parts/Empty';
import { useStatusName } from '@/status/statuses';
import classes from './Graph.module.css';
import { GraphToolbar } from './GraphToolbar';
import { type FlowNode, Hierarchy } from './Hierarchy';
import { type Box, type Edge, type Layout, layOut, overlap, type Rect, shownNodes } from './layout';
import { NodeBox } from './NodeBox';
import { useText } from './texts';
import { useFolding } from './useFolding';
import { useViewport } from './useViewport';

export interface GraphNode extends FlowNode {
  status?: Status;
  startedAt?: string | null;
  endedAt?: string | null;
}

interface Props {
  nodes: readonly GraphNode[];
  selected: string | undefined;
  onSelect: (path: string) => void;
}

const mostNodesToDraw = 10_000;
/** Up to this many are all in the document, where the Tab key and screen readers reach them. */
const mostNodesToKeep = 300;
const nothing: Layout = { width: 1, height: 1, boxes: new Map(), edges: [] };

/** The same hierarchy for as long as only statuses change, so that a live run is not laid out again. */
function useShape(nodes: readonly FlowNode[]) {
  const key = useMemo(() => JSON.stringify(nodes.map(({ path, dependsOn }) => [path, dependsOn])), [nodes]);
  const [shape, setShape] = useState(() => ({ key, flow: new Hierarchy(nodes) }));
  if (shape.key !== key) {
    setShape({ key, flow: new Hierarchy(nodes) });
  }
  return shape.flow;
}

function boundsOf({ from, to }: Edge): Rect {
  const [x, y] = [Math.min(from.x, to.x), Math.min(from.y, to.y)];
  const right = Math.max(from.x + from.width, to.x + to.width);
  const bottom = Math.max(from.y + from.height, to.y + to.height);
  return { x, y, width: right - x, height: bottom - y };
}

function Edges({ edges, className }: { edges: Edge[]; className: string | undefined }) {
  return (
    <svg className={className} aria-hidden>
      <path d={edges.map((edge) => edge.line).join('')} fill="none" />
      <path d={[...new Set(edges.map((edge) => edge.head))].join('')} stroke="none" />
    </svg>
  );
}

const headerOf = (box: Box): Rect => ({ ...box, width: Math.min(box.width, 280), height: Math.min(box.height, 46) });

/** A flow or a run as a graph, which fills the element around it. */
export function Graph({ nodes, selected, onSelect }: Props) {
  const t = useText();
  const statusName = useStatusName();
  const flow = useShape(nodes);
  const { isOpen, setOpen, setAllOpen } = useFolding(flow, selected);
  const layout = useMemo(() => {
    const count = shownNodes(flow, isOpen).length;
    return count === 0 || count > mostNodesToDraw ? nothing : layOut(flow, isOpen);
  }, [flow, isOpen]);
  const whole = useMemo(() => ({ x: 0, y: 0, width: layout.width, height: layout.height }), [layout]);

  const { frame, canvas, region, moves } = useViewport();
  const { ref: outer, width } = useElementSize();
  const lastFolded = useRef<string>(undefined);
  const reframe = useEffectEvent(() => {
    const atWork = nodes.find((node) => node.status === 'RUNNING' && layout.boxes.get(node.path)?.open === false);
    const focus = [lastFolded.current, selected, atWork?.path, flow.depthsIn('').keys().next().value?.path];
    const box = focus.map((path) => layout.boxes.get(path ?? '')).find(Boolean);
    moves.open(box ? headerOf(box) : whole, whole);
    lastFolded.current = undefined;
  });
  useLayoutEffect(() => reframe(), [layout, width]);

  const reveal = useCallback((box: Box) => moves.reveal(headerOf(box), whole), [moves, whole]);
  const revealSelected = useEffectEvent(() => {
    const box = layout.boxes.get(selected ?? '');
    if (box) {
      reveal(box);
    }
  });
  useLayoutEffect(() => revealSelected(), [selected]);

  const fold = useCallback(
    (path: string, open: boolean) => {
      lastFolded.current = path;
      setOpen(path, open);
    },
    [setOpen],
  );

  const isDrawn = (rect: Rect) => layout.boxes.size <= mostNodesToKeep || (!!region && overlap(region, rect));
  const edges = layout.edges.filter((edge) => isDrawn(boundsOf(edge)));
  return (
    <div ref={outer} className={classes.graph} role="group" aria-label={t('graph')}>
      <GraphToolbar
        flow={flow}
        onFind={onSelect}
        onZoom={moves.zoomBy}
        onFit={() => moves.fit(whole)}
        onOpenAll={setAllOpen}
      />
      {layout === nothing && nodes.length > 0 && (
        <Empty icon={Workflow} title={t('tooLarge', { count: mostNodesToDraw })} hint={t('tooLargeHint')} />
      )}
      <div ref={frame} className={classes.frame}>
        <div ref={canvas} className={classes.canvas}>
          <Edges className={classes.edges} edges={edges} />
          <Edges
            className={classes.ownEdges}
            edges={edges.filter(({ from, to }) => from.path === selected || to.path === selected)}
          />
          {nodes.map(({ path, name, type, status, startedAt, endedAt }) => {
            const box = layout.boxes.get(path);
            if (!box || !isDrawn(box)) {
              return null;
            }
            const count = flow.membersOf(path).length;
            return (
              <NodeBox
                key={path}
                {...{ box, name, status, startedAt, endedAt, onSelect }}
                detail={count ? t('members', { count }) : type}
                statusName={status && statusName(status)}
                selected={path === selected}
                foldLabel={count ? t(box.open ? 'fold' : 'unfold', { name: path }) : undefined}
                onFold={fold}
                onKeyboardFocus={reveal}
              />
            );
          })}
        </div>
      </div>
    </div>
  );
}
