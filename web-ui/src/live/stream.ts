import { eventsOf, holdStream } from './sse';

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

function changeIn({ data }: { data: string }): Change {
  const { project, flow, run } = (JSON.parse(data) as { data?: Change }).data ?? {};
  return { project, flow, run };
}

async function read(signal: AbortSignal) {
  let opened = false;
  for await (const events of eventsOf('/api/v1/events', signal)) {
    tell(opened ? events.map(changeIn) : [{}]);
    opened = true;
  }
}

/** Listens to the server's events until the returned function is called. One tab holds the stream and passes it on. */
export const listen = () => holdStream(name, read, () => tell(null));
