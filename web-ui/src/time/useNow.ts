import { useSyncExternalStore } from 'react';

const listeners = new Set<() => void>();
let timer: number | undefined;

function tick(listener: () => void) {
  listeners.add(listener);
  timer ??= window.setInterval(() => listeners.forEach((each) => each()), 1000);
  return () => {
    listeners.delete(listener);
    if (listeners.size === 0) {
      clearInterval(timer);
      timer = undefined;
    }
  };
}

const standStill = () => () => undefined;

/** The present, to the second. It draws the component again each second while `ticking`; all share one timer. */
export function useNow(ticking = true) {
  return useSyncExternalStore(ticking ? tick : standStill, () => (ticking ? Math.ceil(Date.now() / 1000) * 1000 : 0));
}
