import { Skeleton, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { ApiError } from '@/api/errors';
import { ErrorNote } from './ErrorNote';
import { useText } from './texts';

export interface Query<Data> {
  data: Data | undefined;
  error: unknown;
  refetch: () => Promise<unknown>;
}

export function Loading() {
  return (
    <Stack gap="xs" py="xs" role="status" aria-busy aria-label={useText()('loading')}>
      <Skeleton h={20} w="40%" />
      <Skeleton h={20} />
      <Skeleton h={20} w="80%" />
    </Stack>
  );
}

/** A query's data once it is there. While the server is away the last data stays, under a note that says so. */
export function Loaded<Data>({ query, children }: { query: Query<Data>; children: (data: Data) => ReactNode }) {
  const t = useText();
  const { data, error } = query;
  const retry = () => void query.refetch();
  if (error instanceof ApiError && !error.passing) {
    return <ErrorNote error={error} />;
  }
  if (data === undefined) {
    return error ? <ErrorNote error={error} retry={retry} /> : <Loading />;
  }
  return (
    <>
      <ErrorNote error={error} retry={retry}>
        {t('outdated')}
      </ErrorNote>
      {children(data)}
    </>
  );
}
