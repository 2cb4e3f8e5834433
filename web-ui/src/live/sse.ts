import { createParser, type EventSourceMessage } from 'eventsource-parser';
import { fetchAsUser } from '@/session/session';

/** Yields an empty list once the stream is open, and then the events of each piece that arrives. Leaving early closes it. */
export async function* eventsOf(address: string, signal: AbortSignal) {
  const reply = await fetchAsUser(new Request(address, { signal, headers: { Accept: 'text/event-stream' } }));
  const events: EventSourceMessage[] = [];
  const parser = createParser({ onEvent: (event) => events.push(event) });
  const chunks = (reply.body as ReadableStream<BufferSource>).pipeThrough(new TextDecoderStream()).getReader();
  try {
    yield [];
    for (let chunk = await chunks.read(); !chunk.done; chunk = await chunks.read()) {
      parser.feed(chunk.value);
      yield events.splice(0);
    }
  } finally {
    await chunks.cancel();
  }
}

type Read = (signal: AbortSignal) => Promise<void>;

async function keepReading(read: Read, onBreak: () => void, signal: AbortSignal) {
  const stopped = new Promise((resolve) => signal.addEventListener('abort', resolve));
  const wanted = () => !signal.aborted;
  while (wanted()) {
    await read(signal).catch(() => undefined);
    if (wanted()) {
      onBreak();
      // At random, so that a restarted gateway is not met by all browsers at once.
      await Promise.race([stopped, new Promise((resolve) => setTimeout(resolve, 1000 + Math.random() * 3000))]);
    }
  }
}

/**
 * Reads a stream, again after each break, until the returned function is called. A browser has only six connections to a
 * server, so one visible tab at a time holds a stream of this name. Browsers offer locks only over HTTPS and on
 * localhost; elsewhere each visible tab has its own.
 */
export function holdStream(name: string, read: Read, onBreak: () => void) {
  let turn = new AbortController();
  function followVisibility() {
    turn.abort();
    turn = new AbortController();
    const { signal } = turn;
    if (document.hidden) {
      return;
    }
    if ('locks' in navigator) {
      navigator.locks.request(name, { signal }, () => keepReading(read, onBreak, signal)).catch(() => undefined);
    } else {
      void keepReading(read, onBreak, signal);
    }
  }
  followVisibility();
  document.addEventListener('visibilitychange', followVisibility);
  return () => {
    document.removeEventListener('visibilitychange', followVisibility);
    turn.abort();
  };
}
