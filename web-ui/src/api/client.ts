import { MutationCache, QueryClient } from '@tanstack/react-query';
import createFetchClient from 'openapi-fetch';
import createQueryHooks from 'openapi-react-query';
import { fetchAsUser } from '@/session/session';
import { ApiError } from './errors';
import type { paths } from './schema';

/** For calls outside of hooks: `await http.POST(path, { params, body })`. Throws {@link ApiError}. */
export const http = createFetchClient<paths>({ fetch: fetchAsUser });

/** `api.useQuery('get', path, { params })` and `api.useMutation('post', path)`. */
export const api = createQueryHooks(http);

export const queryClient = new QueryClient({
  defaultOptions: {
    // The browser's idea of being offline says nothing about a server on this machine or network.
    queries: {
      networkMode: 'always',
      staleTime: 1000,
      retry: (failures, error) => failures < 2 && error instanceof ApiError && error.passing,
    },
    mutations: { networkMode: 'always' },
  },
  mutationCache: new MutationCache({ onSuccess: () => refreshAll() }),
});

/** Reads again whatever is on screen. Every successful mutation does this. */
export function refreshAll() {
  void queryClient.invalidateQueries();
}

/** The body of a call's reply, for calls that have one. */
export async function bodyOf<Body>(call: Promise<{ data?: Body }>): Promise<Body> {
  return (await call).data as Body;
}

/** All the items of one of the API's long lists. */
export async function allPages<Item>(
  read: (query: { limit: number; cursor: string }) => Promise<{ data?: { items: Item[]; next?: string | null } }>,
) {
  const items: Item[] = [];
  for (let cursor: string | null | undefined = ''; cursor != null;) {
    const page: { items: Item[]; next?: string | null } = await bodyOf(read({ limit: 1000, cursor }));
    items.push(...page.items);
    cursor = page.next;
  }
  return items;
}
