import { useSyncExternalStore } from 'react';

const stored = 'sluice.zone';
const listeners = new Set<() => void>();

export const browserZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
export const zones = [...new Set([browserZone, 'UTC', ...Intl.supportedValuesOf('timeZone')])];

let zone = zones.find((each) => each === localStorage.getItem(stored)) ?? browserZone;

export function setZone(chosen: string) {
  zone = chosen;
  localStorage.setItem(stored, chosen);
  listeners.forEach((listener) => listener());
}

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** The zone in which the user has chosen to see times. */
export function useZone() {
  return useSyncExternalStore(subscribe, () => zone);
}

/** `New York` for `America/New_York`. */
export const placeOf = (name: string) => name.replace(/.*\//, '').replaceAll('_', ' ');
