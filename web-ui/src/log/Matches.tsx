import { Button, Group, Loader, Text } from '@mantine/core';
import { useInfiniteQuery } from '@tanstack/react-query';
import { Fragment, useEffect, useState } from 'react';
import { Link, type To } from 'react-router';
import { bodyOf, http } from '@/api/client';
import type { Schemas } from '@/api/types';
import { ErrorNote } from '@/parts/ErrorNote';
import classes from './Log.module.css';
import { LogText } from './LogLine';
import { useText } from './texts';

export type Match = Schemas['LogMatch'];

/** A project or one of its flows, or a run, or one of its logs. */
export type Scope = { project: string; flow?: string } | { run: number; job?: string; attempt?: number };

interface Props {
  scope: Scope;
  text: string;
  linkTo: (match: Match) => To;
  /** Names the log of a match. Left out when only one is searched. */
  headingOf?: (match: Match) => string;
}

const batch = 100;

/** The lines that hold a text. The server reads only so much for each call, so this goes on asking until it has a batch. */
export function Matches({ scope, text, linkTo, headingOf }: Props) {
  const t = useText();
  const [enough, setEnough] = useState(batch);
  const { data, error, hasNextPage, isFetching, fetchNextPage, refetch } = useInfiniteQuery({
    queryKey: ['log search', scope, text],
    queryFn: ({ pageParam: cursor, signal }) =>
      bodyOf(http.GET('/api/v1/logs/search', { params: { query: { ...scope, text, cursor, limit: batch } }, signal })),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.next,
    staleTime: 'static',
    gcTime: 0,
  });
  const matches = data?.pages.flatMap((page) => page.items) ?? [];
  const goesOn = hasNextPage && matches.length < enough && !error;
  useEffect(() => {
    if (goesOn && !isFetching) {
      void fetchNextPage();
    }
  }, [goesOn, isFetching, fetchNextPage, data]);

  const searching = isFetching || goesOn;
  const headings = matches.map((match) => headingOf?.(match));
  return (
    <>
      <ErrorNote error={error} retry={() => void (data ? fetchNextPage() : refetch())} />
      <Group gap="xs" role="status" aria-busy={searching}>
        {searching && <Loader size={12} />}
        <Text size="xs" c="dimmed">
          {t(searching || hasNextPage || error ? 'matchesSoFar' : 'matches', { count: matches.length })}
        </Text>
        {hasNextPage && !searching && !error && (
          <Button size="compact-xs" variant="subtle" onClick={() => setEnough(matches.length + batch)}>
            {t('searchOn')}
          </Button>
        )}
      </Group>
      {matches.length > 0 && (
        <nav className={classes.matches} data-compact={!headingOf || undefined} aria-label={t('matchingLines')}>
          {matches.map((match, index) => (
            <Fragment key={index}>
              {headings[index] !== headings[index - 1] && <b>{headings[index]}</b>}
              <Link to={linkTo(match)} replace={!headingOf}>
                <LogText text={match.text} wanted={text} />
              </Link>
            </Fragment>
          ))}
        </nav>
      )}
    </>
  );
}
