import { useCallback, useEffect, useRef, useState } from 'react';
import type { Excerpt } from './excerpt';

interface Shown {
  excerpt: Excerpt;
  /** The byte that was last jumped to. It is a new object for each jump. */
  landing: { at: number | undefined };
}

/** Holds an excerpt, and lets one read at a time change it. A jump overrules a read that is under way. */
export function useExcerpt() {
  const [shown, setShown] = useState<Shown>();
  const [error, setError] = useState<unknown>();
  const [busy, setBusy] = useState(false);
  const reading = useRef<Promise<unknown>>(undefined);

  const apply = useCallback(async (next: Promise<Shown>) => {
    reading.current = next;
    setBusy(true);
    const [outcome] = await Promise.allSettled([next]);
    if (reading.current === next) {
      reading.current = undefined;
      setBusy(false);
      setError(outcome.status === 'rejected' ? outcome.reason : undefined);
      if (outcome.status === 'fulfilled') {
        setShown(outcome.value);
      }
    }
  }, []);

  useEffect(() => () => (reading.current = undefined), []);

  const jump = useCallback(
    (next: Promise<Excerpt>, at?: number) => void apply(next.then((excerpt) => ({ excerpt, landing: { at } }))),
    [apply],
  );

  function extend(move: (excerpt: Excerpt) => Promise<Excerpt>) {
    if (shown && !reading.current) {
      void apply(move(shown.excerpt).then((excerpt) => (excerpt === shown.excerpt ? shown : { ...shown, excerpt })));
    }
  }

  return { shown, error, busy, jump, extend };
}
