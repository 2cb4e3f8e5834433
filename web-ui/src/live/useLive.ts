import { useEffect, useEffectEvent } from 'react';
import { type Change, isBroken, onChange } from './stream';

interface Query {
  isPending: boolean;
  /** A query that is not enabled is left alone. */
  isEnabled: boolean;
  refetch: (options: { cancelRefetch: boolean }) => Promise<unknown>;
}

const pollWithoutStream = 2000;
/** Reasons, heartbeats and due times change with no event. */
const pollWithStream = 10_000;

function concerns(change: Change, { project, flow, run }: Change) {
  return (
    change.run === undefined ||
    ((run === undefined || run === change.run) &&
      (flow === undefined || flow === change.flow) &&
      (project === undefined || project.toLowerCase() === change.project?.toLowerCase()))
  );
}

/**
 * Keeps a query fresh: it is read again when a run in the scope, or one of its jobs, changes status. The first change
 * shows at once. In a burst, reads never overlap and are spaced out, the more so the slower they are. A hidden tab reads
 * nothing.
 */
export function useLive({ refetch, isEnabled, isPending }: Query, { project, flow, run }: Change = {}) {
  const isFirstRead = useEffectEvent(() => isPending);
  useEffect(() => {
    if (!isEnabled) {
      return;
    }
    const rest = run === undefined ? 1000 : 100;
    const state = { wanted: false, reading: false, readAt: Date.now(), mounted: true };

    async function refresh() {
      state.wanted = true;
      if (state.reading) {
        return;
      }
      state.reading = true;
      while (isDue()) {
        // A read that is under way may have begun before the change. It is replaced, or if it is the first, repeated.
        state.wanted = isFirstRead();
        state.readAt = Date.now();
        await refetch({ cancelRefetch: true });
        await new Promise((resolve) => setTimeout(resolve, Math.max(rest, Date.now() - state.readAt)));
      }
      state.reading = false;
    }

    function isDue() {
      return state.wanted && state.mounted && !document.hidden;
    }

    const unsubscribe = onChange((change) => {
      if (concerns(change, { project, flow, run })) {
        void refresh();
      }
    });
    const timer = setInterval(() => {
      if (isBroken() || Date.now() - state.readAt >= pollWithStream) {
        void refresh();
      }
    }, pollWithoutStream);
    return () => {
      state.mounted = false;
      unsubscribe();
      clearInterval(timer);
    };
  }, [refetch, isEnabled, project, flow, run]);
}
