import { useSyncExternalStore } from 'react';
import { ApiError, fetchOk } from '@/api/errors';
import type { Schemas } from '@/api/types';

// The access token is kept in memory only. What outlasts a reload is a cookie that no script can read.
let token: string | undefined;
let renewal: Promise<string> | undefined;
let loggedOut = false;
const listeners = new Set<() => void>();

function setToken(value: string | undefined) {
  token = value;
  loggedOut = value === undefined;
  listeners.forEach((listener) => listener());
}

async function obtainToken(path: string, body: object) {
  const headers = { 'Content-Type': 'application/json' };
  const reply = await fetchOk(new Request(path, { method: 'POST', headers, body: JSON.stringify(body) }));
  const granted = (await reply.json()) as Schemas['AccessToken'];
  setToken(granted.token);
  return granted.token;
}

const isRefusedLogin = (failure: unknown) => failure instanceof ApiError && failure.status === 401;

/** A new access token. An upload asks for one first, as it is too costly to send twice. */
export function freshToken() {
  renewal ??= obtainToken('/api/v1/login/refresh', {})
    .catch((failure: unknown) => {
      if (isRefusedLogin(failure)) {
        setToken(undefined);
      }
      throw failure;
    })
    .finally(() => (renewal = undefined));
  return renewal;
}

/** Sends a request with the user's token, and once more with a new one if that has run out. */
export async function fetchAsUser(request: Request): Promise<Response> {
  function send(bearer: string) {
    const copy = request.clone();
    copy.headers.set('Authorization', `Bearer ${bearer}`);
    return fetchOk(copy);
  }
  const first = token ?? (await freshToken());
  try {
    return await send(first);
  } catch (failure) {
    if (!isRefusedLogin(failure)) {
      throw failure;
    }
    return send(token !== undefined && token !== first ? token : await freshToken());
  }
}

export async function logIn(credentials: Schemas['Credentials']) {
  await obtainToken('/api/v1/login?cookie=true', credentials);
}

export async function logOut() {
  await fetchAsUser(new Request('/api/v1/logout', { method: 'POST' }));
  setToken(undefined);
}

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function useIsLoggedOut() {
  return useSyncExternalStore(subscribe, () => loggedOut);
}
