import { createParser } from 'eventsource-parser';
import { fetchAsUser } from '@/session/session';

/** What has changed. One that names no run stands for anything: events may have been missed. */
export interface Change {
  project?: string;
  flow?: string;
  run?: number;
}

/** Null says that the stream has broken. */
type News = Change[] | null;

const name = 'sluice.events';
const otherTabs = new BroadcastChannel(name);
const listeners = new Set<(change: Change) => void>();
let broken = false;

function hear(news: News) {
  broken = news === null;
  news?.forEach((change) => listeners.forEach((listener) => listener(change)));
}

function tell(news: News) {
  hear(news);
  otherTabs.postMessage(news);
}

otherTabs.onmessage = (message: MessageEvent<News>) => hear(message.data);

export const isBroken = () => broken;

export function onChange(listener: (change: Change) => void) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

async function read(signal: AbortSignal) {
  const reply = await fetchAsUser(new Request('/api/v1/events', { signal, headers: { Accept: 'text/event-stream' } }));
  tell([{}]);
  const changes: Change[] = [];
  const parser = createParser({
    onEvent({ data }) {
      const { project, flow, run } = (JSON.parse(data) as { data?: Change }).data ?? {};
      changes.push({ project, flow, run });
    },
  });
  const chunks = (reply.body as ReadableStream<BufferSource>).pipeThrough(new TextDecoderStream()).getReader();
  for (let chunk = await chunks.read(); !chunk.done; chunk = await chunks.read()) {
    parser.feed(chunk.value);
    tell(changes.splice(0));
  }
}

async function keepReading(signal: AbortSignal) {
  const stopped = new Promise((resolve) => signal.addEventListener('abort', resolve));
  const wanted = () => !signal.aborted;
  while (wanted()) {
    await read(signal).catch(() => undefined);
    if (wanted()) {
      tell(null);
      // At random, so that a restarted gateway is not met by all browsers at once.
      await Promise.race([stopped, new Promise((resolve) => setTimeout(resolve, 1000 + Math.random() * 3000))]);
    }
  }
}

/**
 * Listens to the server's events until the returned function is called. A browser has only six connections to a server,
 * so one visible tab holds the stream and passes it on to the rest. Browsers offer locks only over HTTPS and on
 * localhost; elsewhere each visible tab has its own stream.
 */
export function listen() {
  let turn = new AbortController();
  function followVisibility() {
    turn.abort();
    turn = new AbortController();
    const { signal } = turn;
    if (document.hidden) {
      return;
    }
    if ('locks' in navigator) {
      navigator.locks.request(name, { signal }, () => keepReading(signal)).catch(() => undefined);
    } else {
      void keepReading(signal);
    }
  }
  followVisibility();
  document.addEventListener('visibilitychange', followVisibility);
  return () => {
    document.removeEventListener('visibilitychange', followVisibility);
    turn.abort();
  };
}
