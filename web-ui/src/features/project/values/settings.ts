import type { Schemas } from '@/api/types';

type Stored = Pick<Schemas['ConnectionView'], 'settings' | 'secrets'>;

/** A line of a connection's form. */
export interface Setting {
  key: string;
  /** Empty for none, or to keep a stored one. */
  value: string;
  secret: boolean;
  /** Whether the server holds a write-only value. */
  stored?: boolean;
  /** Whether the user types its key. */
  added?: boolean;
}

const usualKeys = new Map([
  ['jdbc', ['url', 'user', 'password']],
  ['http', ['url', 'token', 'user', 'password']],
  ['ssh', ['host', 'port', 'user', 'hostKey', 'privateKey', 'passphrase', 'password']],
  ['smtp', ['host', 'port', 'security', 'from', 'user', 'password']],
]);
const secretKeys = ['password', 'token', 'privateKey', 'passphrase'];

export const kinds = [...usualKeys.keys()];

export const isInUse = ({ value, stored }: Setting) => value !== '' || !!stored;

export function settingsOf({ settings, secrets }: Stored): Setting[] {
  return [
    ...Object.entries(settings).map(([key, value]) => ({ key, value, secret: false })),
    ...secrets.map((key) => ({ key, value: '', secret: true, stored: true })),
  ];
}

/** A line for each usual setting of the kind, and then the others that are in use. */
export function arrange(kind: string, settings: Setting[]): Setting[] {
  const usual = (usualKeys.get(kind.trim().toLowerCase()) ?? []).map(
    (key) =>
      settings.find((each) => each.key === key && !each.added) ?? { key, value: '', secret: secretKeys.includes(key) },
  );
  return [...usual, ...settings.filter((each) => !usual.includes(each) && (each.added || isInUse(each)))];
}

/** What to send, so that the server has just these. It keeps a write-only setting unless that is given as null. */
export function changeOf(settings: Setting[], before: string[]) {
  const given = (secret: boolean) =>
    Object.fromEntries(
      settings.filter((each) => each.secret === secret && each.value).map(({ key, value }) => [key.trim(), value]),
    );
  const gone = before.filter((key) => !settings.some((each) => each.stored && each.key === key));
  // The generated type does not know that a map's values may be null.
  const removed = Object.fromEntries(gone.map((key) => [key, null])) as object;
  return { settings: given(false), secrets: { ...removed, ...given(true) } };
}
