import { select } from 'd3-selection';
import { type D3ZoomEvent, zoom, zoomIdentity, type ZoomTransform, zoomTransform } from 'd3-zoom';
import { useLayoutEffect, useMemo, useRef, useState } from 'react';
import { contains, type Rect } from './layout';

const margin = 16;
const smallestReadable = 0.55;

function seenThrough(frame: HTMLElement, { x, y, k }: ZoomTransform): Rect {
  return { x: -x / k, y: -y / k, width: frame.clientWidth / k, height: frame.clientHeight / k };
}

/** Pans and zooms `canvas` within `frame`, without React. `region` is the part worth drawing: what is seen, and more. */
export function useViewport() {
  const frame = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLDivElement>(null);
  const [region, setRegion] = useState<Rect>();
  const [behaviour] = useState(() => zoom<HTMLDivElement, unknown>().scaleExtent([0.02, 2]).clickDistance(4));

  useLayoutEffect(() => {
    const element = frame.current as HTMLDivElement;
    behaviour.on('zoom', ({ transform }: D3ZoomEvent<HTMLDivElement, unknown>) => {
      canvas.current?.style.setProperty(
        'transform',
        `translate(${transform.x}px, ${transform.y}px) scale(${transform.k})`,
      );
      const seen = seenThrough(element, transform);
      const { x, y, width, height } = seen;
      const around = { x: x - width / 2, y: y - height / 2, width: 2 * width, height: 2 * height };
      setRegion((drawn) => (drawn && contains(drawn, seen) && drawn.width < 4 * width ? drawn : around));
    });
    select(element).call(behaviour).on('dblclick.zoom', null);
    return () => void select(element).on('.zoom', null);
  }, [behaviour]);

  const moves = useMemo(() => {
    const element = () => frame.current as HTMLDivElement;
    const scaleToFit = ({ width, height }: Rect) =>
      Math.min(1, (element().clientWidth - 2 * margin) / width, (element().clientHeight - 2 * margin) / height);

    /** Centres on the target, as far as that leaves no needless blank beside the whole. */
    function lookAt(target: Rect, whole: Rect, k: number) {
      function offset(room: number, centre: number, length: number) {
        const spare = room - length * k;
        return spare >= 2 * margin ? spare / 2 : Math.max(spare - margin, Math.min(margin, room / 2 - centre * k));
      }
      const x = offset(element().clientWidth, target.x + target.width / 2, whole.width);
      const y = offset(element().clientHeight, target.y + target.height / 2, whole.height);
      behaviour.transform(select(element()), zoomIdentity.translate(x, y).scale(k));
    }

    return {
      zoomBy: (factor: number) => behaviour.scaleBy(select(element()), factor),
      fit: (whole: Rect) => lookAt(whole, whole, Math.max(0.02, scaleToFit(whole))),
      /** Shows the whole if that can be read, and otherwise the target. */
      open: (target: Rect, whole: Rect) =>
        lookAt(target, whole, scaleToFit(whole) >= smallestReadable ? scaleToFit(whole) : 0.8),
      /** Moves only if the target cannot be read where it is. */
      reveal(target: Rect, whole: Rect) {
        const now = zoomTransform(element());
        if (now.k < smallestReadable || !contains(seenThrough(element(), now), target)) {
          lookAt(target, whole, now.k < smallestReadable ? 0.8 : now.k);
        }
      },
    };
  }, [behaviour]);

  return { frame, canvas, region, moves };
}
