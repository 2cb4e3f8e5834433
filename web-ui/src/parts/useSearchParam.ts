import { useCallback } from 'react';
import { useNavigate, useSearchParams } from 'react-router';

type Value = string | number | null | undefined;

/** Changes some of the address's query, adding nothing to the browser's history. An empty value removes its name. */
export function useChangeSearch() {
  // Unlike the setter of `useSearchParams`, this stays the same function when the address changes.
  const navigate = useNavigate();
  return useCallback(
    (changes: Record<string, Value>) => {
      const params = new URLSearchParams(location.search);
      for (const [name, value] of Object.entries(changes)) {
        if (value == null || value === '') {
          params.delete(name);
        } else {
          params.set(name, String(value));
        }
      }
      void navigate({ search: params.toString() }, { replace: true });
    },
    [navigate],
  );
}

/** State that is kept in the address, so that it can be shared as a link. */
export function useSearchParam(name: string): [string | undefined, (value: Value) => void] {
  const [params] = useSearchParams();
  const change = useChangeSearch();
  return [params.get(name) ?? undefined, (value) => change({ [name]: value })];
}
