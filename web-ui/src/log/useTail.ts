import { useEffect, useEffectEvent, useState } from 'react';
import { eventsOf, holdStream } from '@/live/sse';
import { endOf, type LogRange, step } from './excerpt';

/** The address of a log's stream, from this offset on. */
export type TailAt = (offset: number) => string;

interface Heard {
  end: number;
  complete: boolean;
}

/**
 * How far a log has got, as its stream tells it; undefined while there is no stream. One that has fallen behind is
 * dropped for a while, because it would deliver all of a flood where only its end is wanted.
 */
export function useTail(tailAt: TailAt | undefined, from: number, wanted: boolean) {
  const [heard, setHeard] = useState<Heard>();
  const address = useEffectEvent(() => tailAt?.(from) ?? '');
  const active = wanted && !!tailAt;

  useEffect(() => {
    async function read(signal: AbortSignal) {
      for await (const events of eventsOf(address(), signal)) {
        const last = events.findLast(({ event }) => event === 'log' || event === 'end');
        const range = last && (JSON.parse(last.data) as LogRange);
        setHeard((before) =>
          range ? { end: endOf(range), complete: range.state === 'COMPLETE' } : (before ?? { end: 0, complete: false }),
        );
        if (range && range.size - endOf(range) > step) {
          return;
        }
      }
    }
    if (active) {
      const forget = () => setHeard(undefined);
      const stop = holdStream('sluice.log', read, forget);
      return () => {
        stop();
        forget();
      };
    }
  }, [active]);

  return heard;
}
